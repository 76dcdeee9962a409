import { isInCondition, isInput, pathOf } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

export const parameterName: ToolRule = {
  id: "parameter-name",
  severity: "warning",
  owner: "Anthropic",
  clients: ["anthropic"],
  why: "Anthropic takes only parameter names of up to 64 of `A-Z a-z 0-9 _ . -`, and refuses the whole request otherwise.",
  example: { of: "parameters", bad: { "where[branch]": { type: "string" } }, good: { branch: { type: "string" } } },
  check({ schemas }, report) {
    for (const node of schemas.properties) {
      if (/^[\w.-]{1,64}$/.test(String(node.step)) || !isInput(node) || isInCondition(node)) continue;
      report({
        path: pathOf(node),
        onKey: true,
        message: `${schemaLabel(node)} has a name that Anthropic does not take. It refuses every request while this tool is on.`,
        remedy: 'Rename it, in the server too, to at most 64 ASCII letters, digits, "_", "." and "-".',
      });
    }
  },
};
