import { isObject, type JsonObject, type JsonPath, type JsonValue } from "../../../json/value.js";
import type { Card } from "../card.js";
import { CARD_FIELDS, type Field, type Fields } from "./fields.js";

/** Decides whether a key that A2A 1.0 does not define stays in the content. */
type KeepUnknown = (path: JsonPath) => boolean;

/** The keys of a signed card that the 1.x SDKs drop before they sign or verify, so that anyone could change them. */
export function unsignedPaths(card: Card): JsonPath[] {
  const paths: JsonPath[] = [];
  if (!card.signed) return paths;
  withoutDefaults(signable(card), (path) => {
    paths.push(path);
    return false;
  });
  return paths;
}

/** A root "$schema" is for editors and is never registered, so a signature must hold without it. */
export function signable({ json }: Card): JsonObject {
  const { signatures, $schema, ...content } = json;
  return content;
}

/** Rule 1 of A2A's section 8.4.1. */
export function withoutDefaults(content: JsonObject, keepUnknown: KeepUnknown): JsonValue {
  function readMessage(value: JsonValue, fields: Fields, path: JsonPath): JsonValue {
    if (!isObject(value)) return value;
    const entries: [string, JsonValue][] = [];
    for (const [key, child] of Object.entries(value)) {
      const name = fieldName(key, value);
      const field = Object.hasOwn(fields, name) ? fields[name] : undefined;
      if (!field) {
        if (keepUnknown([...path, key])) entries.push([key, child]);
      } else if (child !== null && (field.kept || !isDefault(child))) {
        entries.push([name, readField(child, field, [...path, key])]);
      }
    }
    return Object.fromEntries(entries);
  }

  function readField(value: JsonValue, { fields, container }: Field, path: JsonPath): JsonValue {
    if (!fields) return value;
    if (!container) return readMessage(value, fields, path);
    const readItem = (item: JsonValue, step: string | number): JsonValue => readMessage(item, fields, [...path, step]);
    if (Array.isArray(value)) return value.map(readItem);
    return isObject(value) ? mapValues(value, readItem) : value;
  }

  return readMessage(content, CARD_FIELDS, []);
}

/** The SDKs go further than the spec: every null, "", [] and {} goes, and so does whatever that leaves empty. */
export function withoutEmpties(value: JsonValue): JsonValue {
  if (Array.isArray(value)) return value.map(withoutEmpties).filter((item) => !isEmpty(item));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(mapValues(value, withoutEmpties)).filter(([, child]) => !isEmpty(child)));
}

export function mapValues(object: JsonObject, change: (value: JsonValue, key: string) => JsonValue): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

/** Protobuf readers take "icon_url" for "iconUrl", unless that is there too. */
function fieldName(key: string, parent: JsonObject): string {
  const camelCase = key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return Object.hasOwn(parent, camelCase) && parent[camelCase] !== null ? key : camelCase;
}

function isDefault(value: JsonValue): boolean {
  return value === false || isEmpty(value);
}

function isEmpty(value: JsonValue): boolean {
  return value === null || value === "" || (typeof value === "object" && Object.keys(value).length === 0);
}
