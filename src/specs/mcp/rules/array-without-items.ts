import { hasType, isBranch, isInCondition, isInput, pathOf, withKeyword } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

export const arrayWithoutItems: ToolRule = {
  id: "array-without-items",
  severity: "warning",
  owner: "VS Code",
  clients: ["vscode"],
  why: "VS Code refuses every chat request while a tool takes an array with no `items`. In an output, callers cannot tell what it holds.",
  example: {
    of: "parameters",
    bad: { branches: { type: "array" } },
    good: { branches: { type: "array", items: { type: "string" } } },
  },
  check({ schemas }, report) {
    for (const node of withKeyword(schemas, "type")) {
      const { schema } = node;
      if (!hasType(schema, "array") || schema.items !== undefined || isInCondition(node)) continue;
      // An input schema that is not an object has its own error.
      if (isInput(node) && !node.parent) continue;
      const isDescribed = schema.prefixItems ?? schema.$ref ?? (isBranch(node) ? node.parent?.schema.items : undefined);
      if (!isInput(node) && isDescribed) continue;
      const harm = isInput(node)
        ? "VS Code refuses every request while this tool is on"
        : "Callers cannot tell what it holds";
      report({
        path: pathOf(node),
        clients: isInput(node) ? undefined : [],
        message: `${schemaLabel(node)} is an array with no "items". ${harm}.`,
        remedy: 'Add "items", for example { "type": "string" }.',
      });
    }
  },
};
