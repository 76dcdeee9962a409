export type JsonValue = null | boolean | number | string | JsonValue[] | JsonObject;
export type JsonObject = { [key: string]: JsonValue };

/** The keys and indexes that lead from a document's root to one of its values. */
export type JsonPath = readonly (string | number)[];

export interface Located<T> {
  value: T;
  path: JsonPath;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function asObject(value: JsonValue | undefined): JsonObject {
  return isObject(value) ? value : {};
}

export function asArray(value: JsonValue | undefined): JsonValue[] {
  return Array.isArray(value) ? value : [];
}

/** What should be a list, as one: a lone item counts, and null does not. */
export function itemsOf(value: JsonValue | undefined): JsonValue[] {
  return [value ?? []].flat();
}

export function asString(value: JsonValue | undefined): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function stringsIn(value: JsonValue | undefined): string[] {
  return asArray(value).filter((item) => typeof item === "string");
}

/** The objects of an array that lies at `path`, each with its own path. */
export function objectsIn(value: JsonValue | undefined, path: JsonPath): Located<JsonObject>[] {
  const objects: Located<JsonObject>[] = [];
  asArray(value).forEach((item, index) => {
    if (isObject(item)) objects.push({ value: item, path: [...path, index] });
  });
  return objects;
}

/** Follows own keys only, so that a key such as "constructor" never reaches a prototype. */
export function valueAt(root: JsonValue | undefined, path: JsonPath): JsonValue | undefined {
  let value = root;
  for (const step of path) {
    if (Array.isArray(value)) value = value[Number(step)];
    else if (isObject(value) && Object.hasOwn(value, step)) value = value[step];
    else return undefined;
  }
  return value;
}
