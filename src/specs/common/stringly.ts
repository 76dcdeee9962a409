import type { JsonValue } from "../../json/value.js";

/** What stands where a boolean belongs. "True" or "yes" is a fault of its own, but what its author meant is plain. */
export function booleanMeant(value: JsonValue | undefined): boolean | undefined {
  if (typeof value === "boolean") return value;
  if (typeof value !== "string" && typeof value !== "number") return undefined;
  const word = String(value).trim();
  return /^(true|yes|1)$/i.test(word) ? true : /^(false|no|0)$/i.test(word) ? false : undefined;
}

export function isOn(value: JsonValue | undefined): boolean {
  return booleanMeant(value) === true;
}
