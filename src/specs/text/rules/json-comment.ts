import type { Rule } from "../../common/rule.js";
import type { TextSubject } from "../text-subject.js";

export const jsonComment: Rule<TextSubject> = {
  id: "json-comment",
  severity: "error",
  owner: "JSON",
  locked: true,
  why: "Editors tolerate comments, but the parsers of registries and clients refuse the whole file.",
  example: { of: "text", bad: '{ "tools": [] } // none yet', good: '{ "tools": [] }' },
  check({ document }, report) {
    for (const { kind, range } of document.flaws) {
      if (kind !== "comment") continue;
      report({
        path: [],
        range,
        message: "JSON has no comments, so registries and clients cannot parse this file.",
        remedy: "Delete the comment.",
        fix: { title: "Delete the comment", safe: true, edits: [{ op: "erase", range }] },
      });
    }
  },
};
