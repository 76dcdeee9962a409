import {
  asObject,
  asString,
  isObject,
  itemsOf,
  type JsonObject,
  type JsonPath,
  type JsonValue,
  objectsIn,
  stringsIn,
} from "../../json/value.js";
import type { CardFormat } from "./card.js";
import { readLegacyWays } from "./legacy-ways.js";

/** Each kind of scheme by its 0.3 `type`, with the key that wraps it in 1.0. */
export const SCHEME_WRAPPERS = {
  apiKey: "apiKeySecurityScheme",
  http: "httpAuthSecurityScheme",
  oauth2: "oauth2SecurityScheme",
  openIdConnect: "openIdConnectSecurityScheme",
  mutualTLS: "mtlsSecurityScheme",
} as const;

export type SchemeKind = keyof typeof SCHEME_WRAPPERS;
export const SCHEME_KINDS = Object.keys(SCHEME_WRAPPERS) as SchemeKind[];

export interface Scheme {
  name: string;
  kind?: SchemeKind;
  /** Where `fields` lies: inside the wrapper, when there is one. */
  path: JsonPath;
  fields: JsonObject;
  /** Of an API key: header, query or cookie. */
  location?: string;
  flows: Flow[];
}

export interface Flow {
  name: string;
  path: JsonPath;
  fields: JsonObject;
  scopes: string[];
}

/** A caller needs every scheme of a requirement. One with no schemes lets anyone in. */
export interface Requirement {
  path: JsonPath;
  schemes: RequiredScheme[];
}

export interface RequiredScheme {
  name: string;
  path: JsonPath;
  scopes: string[];
  scopesPath: JsonPath;
}

/** The key that holds requirements in this version, and the key of the other. */
export function requirementsKeys(format: CardFormat): [own: string, other: string] {
  return format === "a2a-1.0" ? ["securityRequirements", "security"] : ["security", "securityRequirements"];
}

/** Both shapes are read in any version, so that a scheme in the wrong shape is one fault and not an undefined one. */
export function readSchemes(card: JsonObject): Scheme[] {
  const schemes = Object.entries(asObject(card.securitySchemes)).map(([name, value]) =>
    readScheme(name, asObject(value)),
  );
  if (schemes.length > 0) return schemes;
  return readLegacyRequirements(card)
    .flatMap((requirement) => requirement.schemes)
    .map(({ name, path }) => legacyScheme(name, path));
}

/** The requirements of a card or a skill. */
export function readRequirements(owner: JsonObject, ownerPath: JsonPath, format: CardFormat): Requirement[] {
  const [key] = requirementsKeys(format);
  if (owner[key] === undefined) {
    // In a newer card the legacy key is a fault of its own, but it is still the only word on how to sign in.
    const isLegacyStyle = ownerPath.length === 0 && (format === "a2a-legacy" || owner.securitySchemes === undefined);
    return isLegacyStyle ? readLegacyRequirements(owner) : [];
  }
  return objectsIn(owner[key], [...ownerPath, key]).map(({ value, path }) => readRequirement(value, path));
}

/** For rewriting: each scheme of a requirement in either shape, with its scopes. Undefined when anything would be lost. */
export function readWholeRequirement(json: JsonValue): [scheme: string, scopes: JsonValue][] | undefined {
  if (!isObject(json)) return undefined;
  const { schemes, ...others } = json;
  if (schemes !== undefined && (!isObject(schemes) || Object.keys(others).length > 0)) return undefined;
  const entries = Object.entries(schemes ?? others).map(([name, value]): [string, JsonValue] => {
    const isWrapper = isObject(value) && Object.keys(value).every((key) => key === "list");
    return [name, isWrapper ? (value.list ?? []) : value];
  });
  return entries.every(([, scopes]) => itemsOf(scopes).every((scope) => typeof scope === "string"))
    ? entries
    : undefined;
}

/** The flows that declare all of the scopes. When none does, the scopes tell nothing, and it is every flow. */
export function flowsGranting<F extends Pick<Flow, "fields">>(flows: F[], scopes: readonly JsonValue[]): F[] {
  const able = flows.filter(({ fields }) =>
    scopes.every((scope) => Object.hasOwn(asObject(fields.scopes), String(scope))),
  );
  return able.length > 0 ? able : flows;
}

function readScheme(name: string, json: JsonObject): Scheme {
  const wrapped = SCHEME_KINDS.find((kind) => isObject(json[SCHEME_WRAPPERS[kind]]));
  const fields = wrapped ? asObject(json[SCHEME_WRAPPERS[wrapped]]) : json;
  const path = wrapped ? ["securitySchemes", name, SCHEME_WRAPPERS[wrapped]] : ["securitySchemes", name];
  return {
    name,
    kind: wrapped ?? SCHEME_KINDS.find((kind) => kind === json.type),
    path,
    fields,
    location: asString(fields.location ?? fields.in),
    flows: Object.entries(asObject(fields.flows)).map(([flow, value]) => ({
      name: flow,
      path: [...path, "flows", flow],
      fields: asObject(value),
      scopes: Object.keys(asObject(asObject(value).scopes)),
    })),
  };
}

function readRequirement(json: JsonObject, path: JsonPath): Requirement {
  const wrapped = isObject(json.schemes);
  const schemes = Object.entries(wrapped ? asObject(json.schemes) : json).map(([name, value]): RequiredScheme => {
    const schemePath = wrapped ? [...path, "schemes", name] : [...path, name];
    return isObject(value)
      ? { name, path: schemePath, scopes: stringsIn(value.list), scopesPath: [...schemePath, "list"] }
      : { name, path: schemePath, scopes: stringsIn(value), scopesPath: schemePath };
  });
  return { path, schemes };
}

function readLegacyRequirements(card: JsonObject): Requirement[] {
  const { schemes, isOpen } = readLegacyWays(card.authentication);
  const ways = schemes.map(({ name, path }) => ({ path, schemes: [{ name, path, scopes: [], scopesPath: path }] }));
  return isOpen ? [...ways, { path: ["authentication"], schemes: [] }] : ways;
}

/** A legacy card names a way to authenticate, and gives none of its details. */
function legacyScheme(name: string, path: JsonPath): Scheme {
  const word = name.toLowerCase().replace(/[_ -]/g, "");
  if (word === "bearer" || word === "basic") return { name, kind: "http", path, fields: { scheme: word }, flows: [] };
  return { name, kind: SCHEME_KINDS.find((kind) => kind.toLowerCase() === word), path, fields: {}, flows: [] };
}
