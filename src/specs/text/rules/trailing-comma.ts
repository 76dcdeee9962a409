import type { Rule } from "../../common/rule.js";
import type { TextSubject } from "../text-subject.js";

export const trailingComma: Rule<TextSubject> = {
  id: "trailing-comma",
  severity: "error",
  owner: "JSON",
  locked: true,
  why: "JavaScript and Python allow a comma before a closing bracket. JSON parsers refuse the whole file.",
  example: { of: "text", bad: '{ "tools": [], }', good: '{ "tools": [] }' },
  check({ document }, report) {
    for (const { kind, range } of document.flaws) {
      if (kind !== "trailing-comma") continue;
      report({
        path: [],
        range,
        message: "JSON allows no comma before a closing bracket, so registries and clients cannot parse this file.",
        remedy: "Delete the comma.",
        fix: { title: "Delete the comma", safe: true, edits: [{ op: "erase", range }] },
      });
    }
  },
};
