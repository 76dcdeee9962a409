import { asObject } from "../../../json/value.js";
import { quote } from "../../common/words.js";
import { pathOf, withKeyword } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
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
  *check({ schemas }) {
    const patterns = [
      ...withKeyword(schemas, "pattern").map((node) => ({ node, pattern: node.schema.pattern, steps: ["pattern"] })),
      ...withKeyword(schemas, "patternProperties").flatMap((node) =>
        Object.keys(asObject(node.schema.patternProperties)).map((key) => ({
          node,
          pattern: key,
          steps: ["patternProperties", key],
        })),
      ),
    ];
    for (const { node, pattern, steps } of patterns) {
      if (typeof pattern !== "string" || parses(pattern)) continue;
      yield {
        path: pathOf(node, ...steps),
        message: `${schemaLabel(node)} has the pattern ${quote(pattern)}, which is no regular expression under JavaScript's "u" flag. Clients that validate with it throw.`,
        remedy: "Drop needless escapes such as \\- and \\_, and syntax of other languages such as (?i) and (?P<name>).",
      };
    }
  },
};

/** The pattern is only parsed. It never runs. */
function parses(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern, "u"));
  } catch {
    return false;
  }
}
