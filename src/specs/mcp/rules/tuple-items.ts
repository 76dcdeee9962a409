import type { JsonObject, JsonValue } from "../../../json/value.js";
import { isInput, pathOf, withKeyword } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

const withItems = (items: JsonValue): JsonObject => ({
  inputSchema: {
    $schema: "http://json-schema.org/draft-07/schema#",
    type: "object",
    properties: { point: { type: "array", items } },
  },
});

export const tupleItems: ToolRule = {
  id: "tuple-items",
  severity: "warning",
  owner: "Anthropic",
  clients: ["anthropic"],
  why: "A list in `items` is valid before 2020-12, but Anthropic reads every input schema as 2020-12 and refuses the request.",
  example: {
    of: "tool",
    bad: withItems([{ type: "number" }, { type: "number" }]),
    good: withItems({ type: "number" }),
  },
  check({ schemas }, report) {
    for (const node of withKeyword(schemas, "items")) {
      if (!Array.isArray(node.schema.items) || !isInput(node)) continue;
      report({
        path: pathOf(node, "items"),
        message: `${schemaLabel(node)} is a tuple, with a list as its "items". Anthropic refuses every request while this tool is on.`,
        remedy: 'Give one schema for all items, with "minItems" and "maxItems", or make it an object.',
      });
    }
  },
};
