import type { JsonValue } from "../../json/value.js";
import { quote } from "../common/words.js";
import { isInput, type SchemaNode } from "./schema-index.js";
import type { Tool } from "./tool-list.js";

export function toolLabel({ name, path }: Tool): string {
  return name ? `tool ${quote(name)}` : `tool ${Number(path.at(-1) ?? 0) + 1}`;
}

/** Opens a sentence: Parameter "filter.labels[]" of tool "find_book". */
export function schemaLabel(node: SchemaNode<JsonValue>): string {
  let trail = "";
  let noun = isInput(node) ? "Parameter" : "Output";
  for (let at: SchemaNode<JsonValue> | undefined = node; at; at = at.parent) {
    if (at.keyword === "$defs" || at.keyword === "definitions") {
      [noun, trail] = ["Definition", `.${at.step}${trail}`];
      break;
    }
    if (at.keyword === "properties") trail = `.${at.step}${trail}`;
    else if (at.keyword === "items" || at.keyword === "prefixItems") trail = `[]${trail}`;
    else if (at.keyword === "additionalProperties" || at.keyword === "patternProperties") trail = `.*${trail}`;
  }
  const thing = trail
    ? `${noun} ${quote(trail.replace(/^\./, ""))}`
    : `The ${isInput(node) ? "input" : "output"} schema`;
  return `${thing} of ${toolLabel(node.root.tool)}`;
}
