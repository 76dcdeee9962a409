import { asObject, isObject, type JsonObject, type JsonPath, type JsonValue, valueAt } from "../../json/value.js";
import { sortedUnion } from "./collections.js";
import type { Difference } from "./difference.js";
import { canonicalSet, isEqual } from "./equality.js";

/** Compares the fields that nothing else does: all but `compared`. `prefix` leads their names in a message. */
export function detailDifferences(
  before: JsonValue | undefined,
  after: JsonValue | undefined,
  { path, compared = [], prefix = "" }: { path: JsonPath; compared?: readonly string[]; prefix?: string },
): Difference[] {
  if (isEqual(before, after)) return [];
  return sortedUnion(Object.keys(asObject(before)), Object.keys(asObject(after))).flatMap((key): Difference[] => {
    if (compared.includes(key)) return [];
    const old = contentOf(asObject(before), key);
    const now = contentOf(asObject(after), key);
    if (canonicalSet(old) === canonicalSet(now)) return [];
    const isDescription = key === "description";
    return [{ kind: "detail", field: prefix + key, isDescription, before: old, after: now, path: [...path, key] }];
  });
}

/** Null and an empty value say no more than a missing key. */
function contentOf(owner: JsonObject, key: string): JsonValue | undefined {
  const value = valueAt(owner, [key]);
  const isEmpty = (Array.isArray(value) || isObject(value)) && Object.keys(value).length === 0;
  return value === null || value === "" || isEmpty ? undefined : value;
}
