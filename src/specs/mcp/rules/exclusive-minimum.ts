import { isInput, pathOf, withKeyword } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

export const exclusiveMinimum: ToolRule = {
  id: "exclusive-minimum",
  severity: "notice",
  owner: "Copilot Studio",
  clients: ["copilot"],
  why: "A numeric `exclusiveMinimum` is correct, but Copilot Studio expects a boolean there and lists no tools.",
  example: {
    of: "parameters",
    bad: { copies: { type: "integer", exclusiveMinimum: 0 } },
    good: { copies: { type: "integer", minimum: 1 } },
  },
  check({ schemas }, report) {
    for (const node of withKeyword(schemas, "exclusiveMinimum")) {
      if (typeof node.schema.exclusiveMinimum !== "number" || !isInput(node)) continue;
      report({
        path: pathOf(node, "exclusiveMinimum"),
        message: `${schemaLabel(node)} has a numeric "exclusiveMinimum", on which Copilot Studio fails to list the server's tools.`,
        remedy: 'Write "minimum" with the least value that is allowed.',
      });
    }
  },
};
