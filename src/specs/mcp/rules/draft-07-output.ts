import { isInput, pathOf } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

export const draft07Output: ToolRule = {
  id: "draft-07-output",
  severity: "notice",
  owner: "Anthropic",
  clients: ["anthropic"],
  why: "Claude clients of 2026 check results with a validator that knows only 2020-12, and fail every call of such a tool.",
  example: {
    of: "tool",
    bad: { outputSchema: { $schema: "http://json-schema.org/draft-07/schema#", type: "object" } },
    good: { outputSchema: { type: "object" } },
  },
  check({ schemas }, report) {
    for (const node of schemas.roots) {
      if (isInput(node) || node.root.dialect?.name !== "draft-07") continue;
      report({
        path: pathOf(node, "$schema"),
        message: `${schemaLabel(node)} declares draft-07, for which some Claude clients fail every call.`,
        remedy: 'Have the server emit JSON Schema 2020-12, or leave "$schema" out.',
      });
    }
  },
};
