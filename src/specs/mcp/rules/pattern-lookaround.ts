import { isInput, pathOf, withKeyword } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

const LOOKAROUND = /\(\?<?[=!]/;
/** Inside these, "(?=" is only text. A class that never closes runs to the end, so that no search starts over. */
const ESCAPES_AND_CLASSES = /\\.|\[(?:\\.|[^\]])*(?:\]|$)/gs;

export const patternLookaround: ToolRule = {
  id: "pattern-lookaround",
  severity: "warning",
  owner: "OpenAI",
  clients: ["openai"],
  why: "OpenAI's regular expressions have no lookahead or lookbehind, and it refuses the request.",
  example: {
    of: "parameters",
    bad: { shelf: { type: "string", pattern: "^(?!0)\\d+$" } },
    good: { shelf: { type: "string", pattern: "^[1-9]\\d*$" } },
  },
  *check({ schemas }) {
    for (const node of withKeyword(schemas, "pattern")) {
      const { pattern } = node.schema;
      if (typeof pattern !== "string" || !isInput(node) || !LOOKAROUND.test(pattern.replace(ESCAPES_AND_CLASSES, ".")))
        continue;
      yield {
        path: pathOf(node, "pattern"),
        message: `${schemaLabel(node)} has a lookahead or lookbehind in its pattern. OpenAI refuses every request while this tool is on.`,
        remedy: "Write the pattern without it, and check the rest in the server.",
      };
    }
  },
};
