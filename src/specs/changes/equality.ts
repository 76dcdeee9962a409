import { isObject, type JsonValue } from "../../json/value.js";
import { canonical } from "../common/canonical.js";

/** Whether two values are equal but for the order of keys. It builds nothing, so an unchanged tool costs little. */
export function isEqual(a: JsonValue | undefined, b: JsonValue | undefined): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((x, index) => isEqual(x, b[index]));
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && isEqual(a[key], b[key]));
}

/** As `canonical`, for a list whose order and repeats mean nothing. */
export function canonicalSet(value: JsonValue | undefined): string {
  return Array.isArray(value) ? `[${[...new Set(value.map(canonical))].sort()}]` : canonical(value);
}
