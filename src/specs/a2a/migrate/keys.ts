import { isDeepStrictEqual } from "node:util";
import leven from "leven";
import type { JsonEdit } from "../../../json/edit-types.js";
import { asArray, asObject, isObject, type JsonObject, type JsonPath, type JsonValue } from "../../../json/value.js";
import type { Interview } from "./interview.js";
import { bare, CARD, type Fields, type Shape } from "./vocabulary.js";

/** Gives each key its real name, or removes it. This comes first, so that the paths it reports are the user's own. */
export function settleKeys(card: JsonObject, interview: Interview): Iterable<JsonEdit> {
  return visit(card, CARD, [], interview);
}

function* visit(value: JsonValue, shape: Shape, path: JsonPath, interview: Interview): Iterable<JsonEdit> {
  if (typeof shape === "string") return;
  if ("fields" in shape) yield* visitFields(asObject(value), shape, path, interview);
  else if ("items" in shape) {
    // A lone item may stand where a list belongs.
    if (isObject(value)) yield* visit(value, shape.items, path, interview);
    for (const [index, item] of asArray(value).entries()) yield* visit(item, shape.items, [...path, index], interview);
  } else {
    for (const [key, item] of Object.entries(asObject(value)))
      yield* visit(item, shape.values, [...path, key], interview);
  }
}

function* visitFields(object: JsonObject, shape: Fields, path: JsonPath, interview: Interview): Iterable<JsonEdit> {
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
    const isSingular = `${bare(key)}s` === bare(name) && typeof value === "string";
    if (isSingular) yield { op: "set", path: at, value: [value] };
    taken.set(name, value);
    yield* visit(value, shape.fields[name] ?? "any", at, interview);
  }
}

function realName(key: string, value: JsonValue, { fields, aliases = {} }: Fields): string | undefined {
  if (Object.hasOwn(fields, key)) return key;
  const word = bare(key);
  return (
    Object.keys(fields).find((name) => bare(name) === word) ??
    Object.entries(aliases).find(([alias]) => bare(alias) === word)?.[1] ??
    Object.entries(fields).find(([name, shape]) => isTypo(word, bare(name)) && fits(value, shape))?.[0]
  );
}

function isTypo(word: string, name: string): boolean {
  if (name === "$schema" || Math.abs(word.length - name.length) > 2) return false;
  const isShuffled = word[0] === name[0] && [...word].sort().join() === [...name].sort().join();
  return leven(word, name) <= (name.length > 8 || isShuffled ? 2 : Number(name.length > 3 && word[0] === name[0]));
}

/** "protocolVersions" with a list is no typo of "protocolVersion". */
function fits(value: JsonValue, shape: Shape): boolean {
  if (shape === "any") return true;
  if (shape === "string") return typeof value === "string";
  return shape === "array" ? Array.isArray(value) || typeof value === "string" : typeof value === "object";
}
