import type { JsonValue } from "./value.js";

/** JSON on one line, spaced as people write it. */
export function onOneLine(value: JsonValue, replacer?: (key: string, value: unknown) => unknown): string {
  return JSON.stringify(value, replacer, 1).replace(/\n */g, " ").replaceAll("[ ", "[").replaceAll(" ]", "]");
}

/** Each UTF-16 unit as JSON escapes it. */
export function asEscapes(text: string): string {
  return text.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
