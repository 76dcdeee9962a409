import { asObject, isObject, type JsonValue } from "../../../json/value.js";
import { nearest } from "../../common/nearest.js";
import { listOf, quote } from "../../common/words.js";
import { isUnknownKeyword, TYPES } from "../dialect.js";
import { isInput, pathOf } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

const CITY = { city: { type: "string", description: "The city's name." } };

export const strayParameter: ToolRule = {
  id: "stray-parameter",
  severity: "warning",
  owner: "MCP",
  why: "A parameter outside `properties` is an unknown keyword, so clients see a tool without parameters. It is an error when the schema lacks its `type` too.",
  example: { of: "tool", bad: { inputSchema: CITY }, good: { inputSchema: { type: "object", properties: CITY } } },
  check({ schemas }, report) {
    for (const node of schemas.roots) {
      const { schema } = node;
      if (schema.properties !== undefined || !isInput(node)) continue;
      const isUntyped = schema.type === undefined;
      const names = Object.keys(schema).filter(
        (key) => isUnknownKeyword(key) && looksLikeParameter(schema[key], isUntyped) && !nearest(key, ["properties"]),
      );
      if (names.length === 0) continue;
      report({
        path: pathOf(node),
        // It speaks for the missing "type", whose own fix would let the tool pass without its parameters.
        ...(isUntyped && { severity: "error", locked: true, covers: [pathOf(node, "type"), pathOf(node, "required")] }),
        message: `${schemaLabel(node)} has ${listOf(names.map(quote))} outside "properties", so clients see no parameters.`,
        remedy: `Move the parameters into "properties"${isUntyped ? ', and add "type": "object" beside it' : ""}.`,
      });
    }
  },
};

/** A schema that is valid as it stands may have keywords of its own, so there it takes more to tell. */
function looksLikeParameter(value: JsonValue | undefined, isUntyped: boolean): boolean {
  const isType = (name: JsonValue | undefined): boolean => TYPES.some((type) => type === name);
  return isUntyped ? isObject(value) || isType(value) : isType(asObject(value).type);
}
