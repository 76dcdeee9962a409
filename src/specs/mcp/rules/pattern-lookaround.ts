import { isInput, pathOf } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import { patternsIn } from "../schema-patterns.js";
import type { ToolRule } from "../tool-rule.js";

const LOOKAROUND = /\(\?<?[=!]/;
/** Inside these, "(?=" is only text. A class that never closes runs to the end, so that no search starts over. */
const CLASS = /\[[^\]]*\]?/g;
const ESCAPE = /\\./gs;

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
  check({ schemas }, report) {
    for (const { node, pattern, steps } of patternsIn(schemas)) {
      if (!isInput(node) || !LOOKAROUND.test(pattern.replace(ESCAPE, ".").replace(CLASS, "."))) continue;
      report({
        path: pathOf(node, ...steps),
        message: `${schemaLabel(node)} has a lookahead or lookbehind in its pattern. OpenAI refuses every request while this tool is on.`,
        remedy: "Write the pattern without it, and check the rest in the server.",
      });
    }
  },
};
