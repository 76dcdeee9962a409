import { isInput, pathOf } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

export const outputNotObject: ToolRule = {
  id: "output-not-object",
  severity: "warning",
  owner: "MCP",
  why: 'An `outputSchema` without `"type": "object"` became legal only in MCP 2026-07-28. Earlier clients load none of the server\'s tools.',
  example: {
    of: "tool",
    bad: { outputSchema: { type: "string" } },
    good: { outputSchema: { type: "object", properties: { shelf: { type: "string" } } } },
  },
  check({ schemas }, report) {
    for (const node of schemas.roots) {
      if (isInput(node) || node.schema.type === "object") continue;
      report({
        path: node.schema.type === undefined ? pathOf(node) : pathOf(node, "type"),
        message: `${schemaLabel(node)} is not of "type": "object". Clients from before MCP 2026-07-28 load none of the server's tools.`,
        remedy: 'Return an object, and say so with "type": "object".',
      });
    }
  },
};
