import { quote } from "../../common/words.js";
import { pathOf } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import { patternsIn } from "../schema-patterns.js";
import type { ToolRule } from "../tool-rule.js";

export const invalidPattern: ToolRule = {
  id: "invalid-pattern",
  severity: "warning",
  owner: "JSON Schema",
  why: "Validators read a pattern as a JavaScript regular expression with the `u` flag, and throw on one that is not.",
  example: {
    of: "parameters",
    bad: { isbn: { type: "string", pattern: "^\\d+\\-\\d+$" } },
    good: { isbn: { type: "string", pattern: "^\\d+-\\d+$" } },
  },
  check({ schemas }, report) {
    const properties = new Map<string, boolean>();
    for (const { node, pattern, steps } of patternsIn(schemas)) {
      if (parses(withoutProperties(pattern, properties))) continue;
      report({
        path: pathOf(node, ...steps),
        message: `${schemaLabel(node)} has the pattern ${quote(pattern)}, which is no regular expression under JavaScript's "u" flag. Clients that validate with it throw.`,
        remedy: "Drop needless escapes such as \\- and \\_, and syntax of other languages such as (?i) and (?P<name>).",
      });
    }
  },
};

/** The parser expands each "\p{L}" into hundreds of ranges, so it is asked only once about each property. */
function withoutProperties(pattern: string, known: Map<string, boolean>): string {
  return pattern.replace(/\\\\|\\p\{[\w=]{1,80}\}/gi, (property) => {
    if (property === "\\\\") return property;
    if (!known.has(property)) known.set(property, parses(property));
    return known.get(property) ? "\\d" : property;
  });
}

/** The pattern is only parsed. It never runs. */
function parses(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern, "u"));
  } catch {
    return false;
  }
}
