import { isDeepStrictEqual } from "node:util";
import type { JsonEdit } from "../../../json/edit-types.js";
import { asArray, asObject, isObject, type JsonObject, type JsonPath, type JsonValue } from "../../../json/value.js";
import { letters, nearest } from "../../common/nearest.js";
import { ADDRESS, type Interview } from "./interview.js";
import { CARD, type Shape } from "./vocabulary.js";

/** Gives each key its real name, or removes it. This comes early, so that the paths it reports are the user's own. */
export function settleKeys(card: JsonObject, interview: Interview): Iterable<JsonEdit> {
  return visit(card, CARD, [], interview);
}

function* visit(value: JsonValue, shape: Shape, path: JsonPath, interview: Interview): Iterable<JsonEdit> {
  if (shape.properties) yield* visitFields(asObject(value), shape, path, interview);
  else if (shape.items) {
    // A lone item may stand where a list belongs.
    if (isObject(value)) yield* visit(value, shape.items, path, interview);
    for (const [index, item] of asArray(value).entries()) yield* visit(item, shape.items, [...path, index], interview);
  } else if (shape.additionalProperties) {
    for (const [key, item] of Object.entries(asObject(value)))
      yield* visit(item, shape.additionalProperties, [...path, key], interview);
  }
}

function* visitFields(object: JsonObject, shape: Shape, path: JsonPath, interview: Interview): Iterable<JsonEdit> {
  const taken = new Map(Object.entries(object));
  for (const [key, value] of Object.entries(object)) {
    const at = [...path, key];
    const name = realName(key, value, shape);
    if (name === undefined || (name !== key && taken.has(name))) {
      if (name === undefined || !isDeepStrictEqual(taken.get(name), value)) interview.drop(at, value);
      yield { op: "remove", path: at };
      continue;
    }
    if (name !== key) yield { op: "rename", path: at, to: name };
    const isSingular = `${letters(key)}s` === letters(name) && typeof value === "string";
    if (isSingular) yield { op: "set", path: at, value: [value] };
    taken.set(name, value);
    yield* visit(value, shape.properties?.[name] ?? {}, at, interview);
  }
}

function realName(key: string, value: JsonValue, { properties = {}, aliases = {} }: Shape): string | undefined {
  if (Object.hasOwn(properties, key)) return key;
  const alias = nearest(key, Object.keys(aliases));
  if (alias?.sameLetters) return aliases[alias.name];
  const match = nearest(
    key,
    Object.keys(properties).filter((name) => name !== "$schema"),
  );
  return match && (match.sameLetters || fits(value, match.name, properties[match.name])) ? match.name : undefined;
}

/** "protocolVersions" with a list is no typo of "protocolVersion", nor is "icon" with an emoji one of "iconUrl". */
function fits(value: JsonValue, name: string, { type, items }: Shape = {}): boolean {
  if (type === "string") return typeof value === "string" && (!name.endsWith("Url") || ADDRESS.accepts(value));
  if (items?.type === "string") return Array.isArray(value) || typeof value === "string";
  return (type !== "object" && type !== "array" && !items) || typeof value === "object";
}
