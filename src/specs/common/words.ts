import { redact } from "./credentials.js";

/** Controls, line separators, direction overrides, tag characters and halves of surrogate pairs. */
export const UNPRINTABLE = /[\p{Cc}\p{Cs}\u200b\u2028-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;
/** The most of a credential's start that its pattern needs. A huge text is cut before hiding, and loses this much more. */
const LONGEST_HALF_CREDENTIAL = 500;
/** Too short and plain to hold a credential or a hidden character. */
const PLAIN_WORD = /^[\w .-]{0,19}$/;

/** Text from a file or a server, fit to show on one line: no credential, and hidden characters spelt out. */
export function printable(text: string): string {
  return redact(text).replace(UNPRINTABLE, (character) =>
    /[\t\n\r]/.test(character) ? " " : `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}

/** As `printable`, cut to `length` characters. Hiding comes first, since half a credential is no longer recognised. */
export function clip(text: string, length: number): string {
  if (text.length <= length && PLAIN_WORD.test(text)) return text;
  const window = length + 4 * LONGEST_HALF_CREDENTIAL;
  const isHuge = text.length > window;
  const shown = printable(text.slice(0, window));
  if (!isHuge && shown.length <= length) return shown;
  const kept = Math.min(length - 1, isHuge ? Math.max(0, shown.length - LONGEST_HALF_CREDENTIAL) : length);
  return `${shown.slice(0, kept).replace(/\p{Cs}$/u, "")}…`;
}

/** The one way for text from a file to enter a message. */
export function quote(text: string): string {
  return `"${clip(text, 100)}"`;
}

export function formatNumber(value: number): string {
  return value < 1000 ? String(value) : String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 skill", "2 skills". */
export function count(amount: number, noun: string): string {
  return `${formatNumber(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/** "a, b and c", or "a, b and 7 more" past `most` items. */
export function listOf(items: readonly string[], conjunction: "and" | "or" = "and", most = 8): string {
  const shown = items.length > most ? [...items.slice(0, most), `${formatNumber(items.length - most)} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
