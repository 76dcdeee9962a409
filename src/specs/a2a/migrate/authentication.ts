import { isDeepStrictEqual } from "node:util";
import type { JsonEdit } from "../../../json/edit-types.js";
import {
  asObject,
  asString,
  isObject,
  type JsonObject,
  type JsonPath,
  type JsonValue,
  objectsIn,
  valueAt,
} from "../../../json/value.js";
import { letters } from "../../common/nearest.js";
import { UserError } from "../../common/user-error.js";
import { type DeclaredScheme, type LegacyWays, readLegacyWays } from "../legacy-ways.js";
import { readSchemes, SCHEME_WRAPPERS } from "../security.js";
import { supersede } from "./edits.js";
import { type Interview, isEmpty } from "./interview.js";
import { type Alternative, alternativesOf, expand, type Split, writeRequirements } from "./requirements.js";
import { convertScheme } from "./schemes.js";

type Declared = Map<string, DeclaredScheme>;

export function* migrateAuthentication(card: JsonObject, interview: Interview): Iterable<JsonEdit> {
  const declared = declaredSchemes(card);
  const owners = [{ value: card, path: [] }, ...objectsIn(card.skills, ["skills"])].map((owner) => ({
    ...owner,
    alternatives: alternativesOf(owner.value, owner.path, interview),
  }));
  const [top] = owners;
  if (top) top.alternatives = withLegacyWays(card, top.alternatives, declared, interview);
  // A scheme that is required but not defined is asked for like any other that lacks its type.
  for (const [name] of owners.flatMap((owner) => owner.alternatives).flat()) {
    if (!declared.has(name)) declared.set(name, { name, path: ["securitySchemes", name], value: {} });
  }

  const { schemes, splits } = convertSchemes(declared, interview);
  yield* writeSchemes(card, schemes);
  for (const { value, path, alternatives } of owners) {
    yield* requirementEdits(
      value,
      path,
      alternatives.flatMap((alternative) => expand(alternative, splits)),
    );
  }
}

function declaredSchemes({ securitySchemes }: JsonObject): Declared {
  if (!isObject(securitySchemes) && !isEmpty(securitySchemes)) {
    throw new UserError('"securitySchemes" is not an object. Write it as {"NAME": SCHEME} by hand, then migrate.');
  }
  const entries = Object.entries(asObject(securitySchemes));
  return new Map(entries.map(([name, value]) => [name, { name, path: ["securitySchemes", name], value }]));
}

/** The legacy `authentication` yields to requirements that the card states itself: adding to them could weaken them. */
function withLegacyWays(
  card: JsonObject,
  stated: Alternative[],
  declared: Declared,
  interview: Interview,
): Alternative[] {
  const legacy = readLegacyWays(card.authentication);
  for (const { path, value } of legacy.unread) interview.drop(path, value);
  const known = namesByWord(card);
  const definedAs = ({ name, value }: DeclaredScheme): string | undefined =>
    Object.keys(asObject(value)).length === 1 ? known.get(letters(name)) : undefined;

  if (stated.length > 0) {
    if (!isCovered(legacy, stated, definedAs)) interview.drop(["authentication"], card.authentication);
    return stated;
  }
  const names = legacy.schemes.map((scheme) => {
    const name = definedAs(scheme) ?? freeName(scheme.name, declared);
    if (!declared.has(name)) declared.set(name, { ...scheme, name });
    return name;
  });
  const alternatives = [...new Set(names)].map((name): Alternative => [[name, []]]);
  if (alternatives.length === 0) return [];
  interview.warnings.add(
    '"authentication" is now "securitySchemes" and "securityRequirements". ' +
      "Clients of 0.3 and later ignored the old key, and will act on these.",
  );
  return legacy.isOpen ? [...alternatives, []] : alternatives;
}

/** The defined scheme that a legacy word stands for: the one of that name, or else one of that kind. */
function namesByWord(card: JsonObject): Map<string, string> {
  const schemes = readSchemes(card);
  return new Map([
    ...schemes
      .map(({ name, kind, fields }): [string, string] => [
        letters(asString(fields.scheme) ?? kind ?? asString(fields.type) ?? ""),
        name,
      ])
      .reverse(),
    ...schemes.map(({ name }): [string, string] => [letters(name), name]),
  ]);
}

function isCovered(
  legacy: LegacyWays,
  stated: Alternative[],
  definedAs: (scheme: DeclaredScheme) => string | undefined,
): boolean {
  const required = new Set<string | undefined>(stated.flat().map(([name]) => name));
  if (legacy.isOpen && stated.every((alternative) => alternative.length > 0)) return false;
  return legacy.schemes.every((scheme) => required.has(definedAs(scheme)));
}

function freeName(wanted: string, taken: ReadonlyMap<string, unknown>): string {
  let name = wanted;
  for (let number = taken.size + 1; taken.has(name); number++) name = `${wanted}-${number}`;
  return name;
}

/** `splits` gives the names that stand for each scheme. Its first flow keeps its name. */
function convertSchemes(
  declared: Declared,
  interview: Interview,
): { schemes: Map<string, JsonValue>; splits: Map<string, Split[]> } {
  const schemes = new Map([...declared.values()].map(({ name, value }) => [name, value]));
  const splits = new Map<string, Split[]>();
  for (const scheme of declared.values()) {
    const parts = convertScheme(scheme, interview).map(({ flow, value }, index) => {
      const name = index === 0 ? scheme.name : freeName(`${scheme.name}-${flow}`, schemes);
      schemes.set(name, value);
      return { name, fields: asObject(valueAt(value, [SCHEME_WRAPPERS.oauth2, "flows", flow ?? ""])) };
    });
    splits.set(scheme.name, parts);
  }
  return { schemes, splits };
}

function* writeSchemes(card: JsonObject, schemes: ReadonlyMap<string, JsonValue>): Iterable<JsonEdit> {
  const before = card.securitySchemes;
  if (schemes.size > 0 && !isObject(before)) {
    yield* supersede(card, [], "securitySchemes", Object.fromEntries(schemes), ["authentication"]);
    return;
  }
  if (card.authentication !== undefined) yield { op: "remove", path: ["authentication"] };
  for (const [name, value] of schemes) {
    if (!isDeepStrictEqual(valueAt(before, [name]), value)) yield { op: "set", path: ["securitySchemes", name], value };
  }
}

function requirementEdits(owner: JsonObject, path: JsonPath, alternatives: readonly Alternative[]): Iterable<JsonEdit> {
  if (alternatives.length === 0)
    return owner.security === undefined ? [] : [{ op: "remove", path: [...path, "security"] }];
  const requirements = writeRequirements(alternatives, owner.securityRequirements);
  return supersede(owner, path, "securityRequirements", requirements, ["security"]);
}
