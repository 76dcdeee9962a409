import { isInput, pathOf, withKeyword } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

export const unionAtRoot: ToolRule = {
  id: "union-at-root",
  severity: "warning",
  owner: "Anthropic, OpenAI",
  clients: ["anthropic", "openai"],
  why: "Anthropic and OpenAI refuse a request in which any tool has `oneOf`, `anyOf` or `allOf` at the root of its input schema.",
  example: {
    of: "tool",
    bad: { inputSchema: { type: "object", anyOf: [{ required: ["title"] }, { required: ["isbn"] }] } },
    good: { inputSchema: { type: "object", description: "Give a title or an ISBN." } },
  },
  check({ schemas }, report) {
    for (const keyword of ["oneOf", "anyOf", "allOf"]) {
      for (const node of withKeyword(schemas, keyword)) {
        if (node.parent || !isInput(node)) continue;
        report({
          path: pathOf(node, keyword),
          message: `${schemaLabel(node)} has "${keyword}" at its root. Anthropic and OpenAI refuse every request while this tool is on.`,
          remedy: 'Declare all parameters in "properties", and say in the description which go together.',
        });
      }
    }
  },
};
