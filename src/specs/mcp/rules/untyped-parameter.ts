import { asArray } from "../../../json/value.js";
import { declares, isBranch, isInCondition, isInput, pathOf, type SchemaNode } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

export const untypedParameter: ToolRule = {
  id: "untyped-parameter",
  severity: "warning",
  owner: "Gemini",
  clients: ["gemini"],
  why: "Gemini refuses a parameter that has none of `type`, `$ref`, `anyOf`, `oneOf` and `allOf`.",
  example: {
    of: "parameters",
    bad: { binding: { enum: ["paper", "cloth"] } },
    good: { binding: { enum: ["paper", "cloth"], type: "string" } },
  },
  check({ schemas }, report) {
    for (const node of schemas.properties) {
      const { schema } = node;
      if (schema.type !== undefined || (schema.$ref ?? schema.anyOf ?? schema.oneOf ?? schema.allOf) !== undefined)
        continue;
      if (!isInput(node) || onlyNarrows(node)) continue;
      const values = schema.const === undefined ? asArray(schema.enum) : [schema.const];
      const isText = values.length > 0 && values.every((value) => typeof value === "string");
      const title = 'Add "type": "string"';
      report({
        path: pathOf(node),
        message: `${schemaLabel(node)} has no "type". Gemini refuses the tool, or the whole request.`,
        remedy: isText ? `${title}.` : 'Add a "type", or an "anyOf" of the types that it takes.',
        fix: isText
          ? { title, safe: true, edits: [{ op: "set", path: pathOf(node, "type"), value: "string" }] }
          : undefined,
      });
    }
  },
};

function onlyNarrows(node: SchemaNode): boolean {
  const { parent, step } = node;
  return isInCondition(node) || (parent !== undefined && isBranch(parent) && declares(parent.parent, String(step)));
}
