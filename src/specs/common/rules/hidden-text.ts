import { findStrings } from "../../../json/strings.js";
import { placeOf } from "../naming.js";
import type { Rule } from "../rule.js";
import type { Subject } from "../subject.js";
import { capitalise, quote } from "../words.js";

const TAG = /\udb40[\udc00-\udc7f]/;
/** The flags of England, Scotland and Wales are the only honest use of tag characters. */
const REGIONAL_FLAG = /\u{1f3f4}\u{e0067}\u{e0062}[\u{e0061}-\u{e007a}]{3}\u{e007f}/gu;

export const hiddenText: Rule<Subject> = {
  id: "hidden-text",
  severity: "error",
  owner: "specgate",
  why: "Unicode tag characters spell out text that a model reads and a reviewer cannot see.",
  example: {
    of: "tool",
    bad: { description: "Finds a book.\u{e006f}\u{e0062}\u{e0065}\u{e0079}" },
    good: { description: "Finds a book." },
  },
  check({ spec, strings }, report) {
    if (!TAG.test(strings)) return;
    for (const { text, path, isKey } of findStrings(spec.json, (text) => spelledOut(text) !== "")) {
      report({
        path,
        onKey: isKey,
        message: `${capitalise(placeOf(spec, path))} holds text in Unicode tag characters, which a model reads and a reviewer cannot see: ${quote(spelledOut(text))}.`,
        remedy: "Retype the text, and find out where it came from.",
      });
    }
  },
};

function spelledOut(text: string): string {
  const tags = text.replace(REGIONAL_FLAG, "").match(new RegExp(TAG, "g")) ?? [];
  return tags.map((tag) => String.fromCharCode(tag.charCodeAt(1) - 0xdc00)).join("");
}
