import { asObject, type JsonPath } from "../../json/value.js";
import { type SchemaIndex, type SchemaNode, withKeyword } from "./schema-index.js";

/** Every regular expression of the schemas, with the steps that lead to it from its node. */
export function* patternsIn(schemas: SchemaIndex): Iterable<{ node: SchemaNode; pattern: string; steps: JsonPath }> {
  for (const node of withKeyword(schemas, "pattern")) {
    const { pattern } = node.schema;
    if (typeof pattern === "string") yield { node, pattern, steps: ["pattern"] };
  }
  for (const node of withKeyword(schemas, "patternProperties")) {
    for (const pattern of Object.keys(asObject(node.schema.patternProperties))) {
      yield { node, pattern, steps: ["patternProperties", pattern] };
    }
  }
}
