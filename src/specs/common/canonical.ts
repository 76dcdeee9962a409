import { isObject, type JsonValue } from "../../json/value.js";

/** A text that equal values share. Signatures rest on it: it is RFC 8785, whose numbers, strings and key order are JavaScript's. */
export function canonical(value: JsonValue | undefined): string {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (!isObject(value)) return typeof value === "string" ? JSON.stringify(value) : String(value);
  const members = Object.keys(value).sort();
  return `{${members.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}
