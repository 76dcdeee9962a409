import { isObject, type JsonValue } from "../../json/value.js";
import { canonical } from "../common/canonical.js";
import { clip, quote } from "../common/words.js";
import type { Detail } from "./difference.js";

export function showValue(value: JsonValue): string {
  return typeof value === "string" ? quote(value) : clip(canonical(value), 60);
}

/** What follows the owner's name in a sentence about one of its details. */
export function detailPhrase({ field, before, after }: Pick<Detail, "field" | "before" | "after">): string {
  if (field === "description") {
    if (before === undefined) return "now has a description";
    return after === undefined ? "no longer has a description" : "has a rewritten description";
  }
  const name = quote(field);
  if (after === undefined) return `no longer has ${name}`;
  if (before === undefined) return isShort(after) ? `now has ${name} set to ${showValue(after)}` : `now has ${name}`;
  const values = isShort(before) && isShort(after) ? ` from ${showValue(before)} to ${showValue(after)}` : "";
  return `changed ${name}${values}`;
}

function isShort(value: JsonValue): boolean {
  return typeof value === "string" ? value.length <= 100 : !Array.isArray(value) && !isObject(value);
}
