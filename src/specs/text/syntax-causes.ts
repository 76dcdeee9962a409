import type { TextRange } from "../../json/edit-types.js";
import type { SyntaxCode } from "../../json/flaws.js";

export interface Cause {
  message: string;
  remedy: string;
  range: TextRange;
}

type Wording = [message: string, remedy: string];

/** What a file can be instead of JSON. The parser would only stumble over its first character. */
const WHOLE_FILE: [RegExp, Wording][] = [
  [/^\s*$/, ["The file is empty.", "Write the card or tool list into it, or delete it."]],
  [/^<{7}(?: |$)/m, ["The file holds merge conflict markers.", "Finish the merge: keep one side, delete the markers."]],
  [/^version https:\/\/git-lfs/, ["The file is a Git LFS pointer.", "Keep it in git itself, or check out with LFS."]],
  [/^\s*<[!a-z]/i, ["The file is HTML or XML.", "Save the JSON itself, not a page about it."]],
];

/** By how the offending token begins. */
const TOKENS: [RegExp, Wording][] = [
  [/^'/, ["This string is in single quotes.", "Use double quotes."]],
  [/^[“”„‘’]/, ["This is a typographic quote.", 'Type a straight double quote (") in its place.']],
  [/^(?:True|False|None)\b/, ["This is a Python value.", "Write true, false or null."]],
  [/^(?:NaN|-?Infinity|undefined)\b/, ["JSON has no such value.", "Write a number, or null."]],
  [
    /^(?:\{[{%]|\$\{?|<%)/,
    ["This is template syntax.", 'Check the rendered file, or write "${NAME}" inside a string.'],
  ],
  [/^#/, ['This is a "#" comment.', "Delete it."]],
  [/^[\s\p{Cc}\p{Cf}]/u, ["This is an invisible character, such as a no-break space.", "Delete it, or type a space."]],
];

const CODES: Partial<Record<SyntaxCode, Wording>> = {
  CommaExpected: ["A comma is missing before this.", "Add the comma, or the bracket that should have closed."],
  ColonExpected: ["A colon is missing before this.", "Put a colon between the key and its value."],
  PropertyNameExpected: ["A key should stand here.", "Write the key in double quotes, or delete the extra comma."],
  ValueExpected: ["A value should stand here.", "Add the value, or delete the extra comma or bracket."],
  CloseBraceExpected: ["An object is never closed.", 'Add the missing "}".'],
  CloseBracketExpected: ["A list is never closed.", 'Add the missing "]".'],
  EndOfFileExpected: ["More text follows the end of the document.", "Delete it, or the bracket that closed too early."],
  UnexpectedEndOfString: ["This string does not end on its line.", "Close it, and write a line break as \\n."],
  UnexpectedEndOfComment: ["This comment is never closed.", "Delete it."],
  InvalidEscapeCharacter: ["This string has a backslash that escapes nothing.", "Write a backslash as \\\\."],
  InvalidUnicode: ["This string has a \\u without four hex digits.", "Complete it, or write a backslash as \\\\."],
  InvalidCharacter: ["This string holds a raw tab or control character.", "Write it as an escape, such as \\t."],
  InvalidNumberFormat: ["This number is malformed.", "Mend it, or put it in double quotes."],
  UnexpectedEndOfNumber: ["This number is cut short.", "Mend it, or put it in double quotes."],
};

const BARE_TEXT: Wording = ["This text stands outside a string.", "Put keys and strings in double quotes."];

export function syntaxCause(text: string, code: SyntaxCode | undefined, range: TextRange): Cause {
  for (const [pattern, [message, remedy]] of WHOLE_FILE) {
    const match = pattern.exec(text);
    if (match) return { message, remedy, range: { offset: match.index, length: 1 } };
  }
  // The first brace of "{{" passes for the start of an object.
  const offset = text.startsWith("{{", range.offset - 1) ? range.offset - 1 : range.offset;
  const token = text.slice(offset, offset + 10);
  const [message, remedy] = TOKENS.find(([pattern]) => pattern.test(token))?.[1] ?? (code && CODES[code]) ?? BARE_TEXT;
  return { message: `The file is not JSON. ${message}`, remedy, range };
}
