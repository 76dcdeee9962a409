import { asArray, asObject } from "../../../json/value.js";
import { nearest } from "../../common/nearest.js";
import { quote } from "../../common/words.js";
import { declares, isBranch, isInCondition, isInput, pathOf, type SchemaNode, withKeyword } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

const DECLARING_ELSEWHERE = ["$ref", "allOf", "anyOf", "oneOf", "patternProperties"];

export const requiredNotDefined: ToolRule = {
  id: "required-not-defined",
  severity: "warning",
  owner: "Gemini",
  clients: ["gemini"],
  why: "A name in `required` that `properties` lacks is nearly always a slip, and Gemini refuses the whole request for it.",
  example: {
    of: "tool",
    bad: { inputSchema: { type: "object", properties: { title: { type: "string" } }, required: ["titel"] } },
    good: { inputSchema: { type: "object", properties: { title: { type: "string" } }, required: ["title"] } },
  },
  check({ schemas }, report) {
    for (const node of withKeyword(schemas, "required")) {
      let declared: string[] | undefined;
      for (const [index, name] of asArray(node.schema.required).entries()) {
        if (typeof name !== "string" || declares(node, name) || mayDeclareElsewhere(node)) continue;
        declared ??= Object.keys(asObject(node.schema.properties)).slice(0, 100);
        const meant = nearest(name, declared)?.name;
        const harm = isInput(node)
          ? "Gemini refuses every request while this tool is on"
          : "Callers cannot tell what it is";
        report({
          path: pathOf(node, "required", index),
          clients: isInput(node) ? undefined : [],
          message: `${schemaLabel(node)} requires ${quote(name)}, which is none of its "properties". ${harm}.`,
          remedy: meant ? `Did you mean ${quote(meant)}?` : 'Declare it in "properties", or take it out of "required".',
        });
      }
    }
  },
};

function mayDeclareElsewhere(node: SchemaNode): boolean {
  const isMixedIn = isBranch(node) && (node.keyword === "allOf" || node.schema.properties === undefined);
  return isMixedIn || isInCondition(node) || DECLARING_ELSEWHERE.some((keyword) => keyword in node.schema);
}
