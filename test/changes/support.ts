import { readCard } from "../../src/specs/a2a/card.js";
import { compareSpecs } from "../../src/specs/changes/compare.js";
import { readToolList } from "../../src/specs/mcp/tool-list.js";

/** Through text, as a file comes: no undefined values, and no object in two places. */
export const parsed = (value) => JSON.parse(JSON.stringify(value));

export const toolList = (...tools) => readToolList(parsed({ tools }));
export const compareCards = (before, after) => compareSpecs(readCard(parsed(before)), readCard(parsed(after)));
export const compareTools = (before, after) =>
  compareSpecs(toolList({ name: "t", ...before }), toolList({ name: "t", ...after }));
export const compareSchemas = (side, before, after) =>
  compareTools({ [`${side}Schema`]: before }, { [`${side}Schema`]: after });

export const verdicts = (changes) =>
  changes.map(({ impact, notable, message }) => `${impact}${notable ? ", notable" : ""}: ${message}`);

export const object = (properties, more = {}) => ({ type: "object", properties, ...more });

const UNORDERED = ["tools", "skills", "tags", "examples", "required", "enum", "type", "allOf", "anyOf", "oneOf"];

/** The same document with every key, and every list whose order means nothing, in reverse. */
export function reversed(value, key = "") {
  if (typeof value !== "object" || value === null) return value;
  if (!Array.isArray(value)) {
    const members = Object.entries(value).map(([name, member]) => [name, reversed(member, name)]);
    return Object.fromEntries(members.reverse());
  }
  const items = value.map((item) => reversed(item));
  return UNORDERED.includes(key) || /Modes$|Interfaces$|^security/.test(key) ? items.reverse() : items;
}
