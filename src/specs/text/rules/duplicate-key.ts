import { placeOf } from "../../common/naming.js";
import type { Rule } from "../../common/rule.js";
import { quote } from "../../common/words.js";
import type { TextSubject } from "../text-subject.js";

export const duplicateKey: Rule<TextSubject> = {
  id: "duplicate-key",
  severity: "error",
  owner: "JSON",
  locked: true,
  why: "Some parsers take the first value, some the last, and some refuse the file, so a reviewer may approve one thing and a client read another.",
  example: { of: "text", bad: '{ "tools": [], "tools": [] }', good: '{ "tools": [] }' },
  check({ document, spec }, report) {
    for (const flaw of document.flaws) {
      if (flaw.kind !== "duplicate-key") continue;
      const parent = flaw.parent();
      const place = spec ? placeOf(spec, parent) : "one object";
      report({
        path: [...parent, flaw.key],
        range: flaw.range,
        message: `The key ${quote(flaw.key)} stands twice in ${place}. JSON parsers disagree on which one counts.`,
        remedy: "Keep one of the two.",
      });
    }
  },
};
