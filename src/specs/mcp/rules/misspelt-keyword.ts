import { isObject, type JsonValue } from "../../../json/value.js";
import { nearest } from "../../common/nearest.js";
import { quote } from "../../common/words.js";
import { isUnknownKeyword } from "../dialect.js";
import { declares, hasType, pathOf, type SchemaNode } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

/** Unknown keywords are legal, so a near miss counts only when its value would suit the real one. */
const SUITS: Record<string, (value: JsonValue | undefined, node: SchemaNode) => boolean> = {
  properties: (value) => isObject(value) && Object.values(value).every(isObject),
  required: (value, node) =>
    Array.isArray(value) && value.some((name) => typeof name === "string" && declares(node, name)),
  items: (value, { schema }) => isObject(value) && hasType(schema, "array"),
  additionalProperties: (value) => value === false,
};

const TITLED = { type: "object", properties: { title: { type: "string", description: "The book's title." } } };

export const misspeltKeyword: ToolRule = {
  id: "misspelt-keyword",
  severity: "warning",
  owner: "JSON Schema",
  why: "JSON Schema ignores a keyword that it does not know. A slip in `properties`, `required`, `items` or `additionalProperties` leaves a valid schema that says less than was meant.",
  example: {
    of: "tool",
    bad: { inputSchema: { ...TITLED, requried: ["title"] } },
    good: { inputSchema: { ...TITLED, required: ["title"] } },
  },
  check({ schemas }, report) {
    for (const [keyword, nodes] of schemas.byKeyword) {
      const meant = isUnknownKeyword(keyword) && nearest(keyword, Object.keys(SUITS))?.name;
      if (!meant) continue;
      for (const node of nodes) {
        if (meant in node.schema || !SUITS[meant]?.(node.schema[keyword], node)) continue;
        const path = pathOf(node, keyword);
        report({
          path,
          onKey: true,
          message: `${schemaLabel(node)} has ${quote(keyword)}, which JSON Schema does not know, so clients ignore it.`,
          remedy: `Did you mean "${meant}"?`,
          fix: { title: `Rename it to "${meant}"`, safe: false, edits: [{ op: "rename", path, to: meant }] },
        });
      }
    }
  },
};
