import { findStrings } from "../../../json/strings.js";
import { placeOf } from "../naming.js";
import type { Rule } from "../rule.js";
import type { Subject } from "../subject.js";
import { capitalise, listOf } from "../words.js";

const CONTROLS = String.raw`\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f`;
const SUSPECT = new RegExp(
  String.raw`[${CONTROLS}\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u206f\u3164\ufeff\uffa0]|(?:[\ufe00-\ufe0f]|\udb40[\udd00-\uddef]){2}`,
  "g",
);
const RIGHT_TO_LEFT = /[\u0590-\u061b\u061d-\u08ff]/;
/** Thai, Lao, Myanmar and Khmer mark the ends of words with a zero-width space. */
const WITHOUT_SPACES = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]/;

export const invisibleCharacter: Rule<Subject> = {
  id: "invisible-character",
  severity: "warning",
  owner: "specgate",
  why: "Invisible and direction-changing characters make a text read differently to a reviewer and to a model. Those that emoji and some scripts need are left alone.",
  example: { of: "tool", bad: { description: "Finds a\u202e book." }, good: { description: "Finds a book." } },
  check({ spec, strings }, report) {
    if (strings.search(SUSPECT) === -1) return;
    for (const { text, path, isKey } of findStrings(spec.json, (text) => withoutInvisible(text).removed.size > 0)) {
      const { visible, removed } = withoutInvisible(text);
      report({
        path,
        onKey: isKey,
        message: `${capitalise(placeOf(spec, path))} holds invisible characters (${listOf([...removed])}), so a reviewer and a model read it differently.`,
        remedy: "Delete them.",
        fix: {
          title: "Delete the invisible characters",
          safe: false,
          edits: [isKey ? { op: "rename", path, to: visible } : { op: "set", path, value: visible }],
        },
      });
    }
  },
};

function withoutInvisible(text: string): { visible: string; removed: Set<string> } {
  const removed = new Set<string>();
  const isRightToLeft = RIGHT_TO_LEFT.test(text);
  const visible = text.replace(SUSPECT, (character, offset: number) => {
    const neighbours = text.charAt(offset - 1) + text.charAt(offset + 1);
    if (isNeeded(character, neighbours, isRightToLeft)) return character;
    removed.add(`U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`);
    return "";
  });
  return { visible, removed };
}

function isNeeded(character: string, neighbours: string, isRightToLeft: boolean): boolean {
  if (character === "\u200b") return WITHOUT_SPACES.test(neighbours);
  if (character === "\u200c" || character === "\u200d")
    return /[\u0590-\u1fff\u2190-\uabff\ud800-\ufe0f]/.test(neighbours);
  return isRightToLeft && /[\u061c\u200e\u200f\u2066-\u2069]/.test(character);
}
