import { clip } from "../../specs/common/words.js";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
/** An underscore inside a word is no emphasis, and names are full of them. */
const MARKUP = /[\\`*[\]|~$]|(?<![a-z\d])_|_(?![a-z\d])|^[-+#=]/gi;
/** GitHub makes mentions, references, links and emoji after parsing, so no escape stops them. An unseen joiner does. */
const AUTOMATIC = /@|#(?=\d)|GH(?=-\d)|:(?=\/\/|[\w+-]{1,40}:)|www(?=\.)/gi;

/** Untrusted text as a run of plain text, fit for a table cell. */
export function text(raw: string, length = 1000): string {
  return clip(raw.trim(), length)
    .replace(/[&<>]/g, (character) => ENTITIES[character] ?? "")
    .replace(MARKUP, "\\$&")
    .replace(AUTOMATIC, "$&&NoBreak;");
}

/** Untrusted text in a code font. A plain code span would end at a backtick, and in a table at a pipe, and keeps a "##[" whole. */
export function code(raw: string, length = 200): string {
  const shown = clip(raw, length).trim();
  return /[`|\\<]|##|^$/.test(shown) ? `<code>${text(raw, length)}</code>` : `\`${shown}\``;
}
