import { isInCondition, isInput, pathOf } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

export const booleanSchema: ToolRule = {
  id: "boolean-schema",
  severity: "warning",
  owner: "MCP",
  why: "`true` and `false` became legal as a property's schema only in MCP 2026-07-28. Earlier clients drop every tool of the server.",
  example: { of: "parameters", bad: { hint: true }, good: { hint: { type: "string" } } },
  check({ schemas }, report) {
    for (const node of schemas.others) {
      if (typeof node.schema !== "boolean" || node.keyword !== "properties" || isInCondition(node)) continue;
      const isTopLevel = !node.parent?.parent;
      if (!isTopLevel && !isInput(node)) continue;
      const harm = isTopLevel
        ? "Clients from before MCP 2026-07-28 drop every tool of the server"
        : "Clients that convert schemas for a model expect an object there";
      report({
        path: pathOf(node),
        message: `${schemaLabel(node)} has just ${node.schema} as its schema. ${harm}.`,
        remedy: node.schema ? 'Write a schema, such as { "type": "string" }.' : "Remove the property.",
      });
    }
  },
};
