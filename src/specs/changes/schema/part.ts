import {
  asArray,
  asObject,
  isObject,
  type JsonObject,
  type JsonPath,
  type JsonValue,
  type Located,
} from "../../../json/value.js";
import { canonical } from "../../common/canonical.js";
import { isEqual } from "../equality.js";
import { isLimit, type Limit, readLimit } from "./limits.js";

export type SchemaNode = Located<JsonValue>;

/** JSON's types, with "number" split in two so that no value has more than one. */
export const VALUE_TYPES = ["string", "integer", "fraction", "boolean", "object", "array", "null"] as const;
export type ValueType = (typeof VALUE_TYPES)[number];

/** What one schema object asks of a value by its own keywords, leaving references and unions aside. */
export interface Part {
  path: JsonPath;
  /** The keywords that were understood, as a schema. */
  keywords: JsonObject;
  types?: ValueType[];
  /** Each list of the only values allowed, by their canonical text. */
  lists: Map<string, JsonValue>[];
  limits: Limit[];
  required: Located<string>[];
  properties: Map<string, SchemaNode>;
  otherProperties?: SchemaNode;
  firstItems: SchemaNode[];
  otherItems?: SchemaNode;
  opaque: Opaque[];
}

/** A keyword that is only compared for being the same. */
export interface Opaque extends Keyword {
  /** The one type that it restricts, if it leaves the others alone. */
  type?: ValueType;
  isInvalid: boolean;
}

export interface Keyword {
  keyword: string;
  path: JsonPath;
  /** The keyword, and those beside it that its meaning depends on. */
  schema: JsonObject;
}

/** `needs` names the keywords that its meaning depends on: "all" for those that look at every other. */
const OPAQUE = new Map<string, { type?: ValueType; needs?: string[] | "all" }>([
  ["not", {}],
  ["if", { needs: ["then", "else"] }],
  ["$dynamicRef", {}],
  ["$recursiveRef", {}],
  ["contains", { type: "array", needs: ["minContains", "maxContains"] }],
  ["unevaluatedItems", { type: "array", needs: "all" }],
  ["unevaluatedProperties", { type: "object", needs: "all" }],
  ["patternProperties", { type: "object", needs: ["additionalProperties"] }],
  ["propertyNames", { type: "object" }],
  ["dependencies", { type: "object" }],
  ["dependentRequired", { type: "object" }],
  ["dependentSchemas", { type: "object" }],
]);

const TYPE_NAMES = new Map<JsonValue, ValueType[]>([
  ...VALUE_TYPES.filter((type) => type !== "fraction").map((type): [string, ValueType[]] => [type, [type]]),
  ["number", ["integer", "fraction"]],
]);

const isAnything = (): boolean => true;
const isSchema = (value: JsonValue): boolean => isObject(value) || typeof value === "boolean";

/** The keywords that are understood, besides limits, each with a test of its value. */
const UNDERSTOOD = new Map<string, (value: JsonValue) => boolean>([
  ["type", (value) => (Array.isArray(value) ? value : [value]).every((name) => TYPE_NAMES.has(name))],
  ["nullable", isAnything],
  ["enum", Array.isArray],
  ["const", isAnything],
  // Draft 3 put `required: true` on the property itself. The object that holds it reads that.
  ["required", (value) => Array.isArray(value) || typeof value === "boolean"],
  ["properties", isObject],
  ["additionalProperties", isSchema],
  ["prefixItems", Array.isArray],
  ["items", isAnything],
  ["additionalItems", isSchema],
]);

const APPLICATORS = ["$ref", "allOf", "anyOf", "oneOf", "then", "else", "minContains", "maxContains"];
const STRUCTURAL = new Set([...UNDERSTOOD.keys(), ...APPLICATORS, "$defs", "definitions"]);

/** Whether a keyword has no say in which values are valid. */
export function isAnnotation(keyword: string): boolean {
  return !STRUCTURAL.has(keyword) && !OPAQUE.has(keyword) && !isLimit(keyword);
}

export function typeOf(value: JsonValue): ValueType {
  if (typeof value === "number") return Number.isInteger(value) ? "integer" : "fraction";
  if (typeof value === "object") return value === null ? "null" : Array.isArray(value) ? "array" : "object";
  return typeof value === "string" ? "string" : "boolean";
}

/** `extra` is what the caller could not make out of the references and unions. Undefined when nothing is asked. */
export function readPart(schema: JsonObject, path: JsonPath, extra: Opaque[]): Part | undefined {
  const keywords: JsonObject = {};
  const limits: Limit[] = [];
  const opaque = [...extra];
  for (const [keyword, value] of Object.entries(schema)) {
    if (OPAQUE.has(keyword)) {
      if (!isIdle(keyword, value)) opaque.push(readOpaque(keyword, schema, path));
    } else if (isLimit(keyword) || UNDERSTOOD.has(keyword)) {
      const read = isLimit(keyword) ? readLimit(keyword, schema, path) : UNDERSTOOD.get(keyword)?.(value) && [];
      if (read) {
        keywords[keyword] = value;
        limits.push(...read);
      } else opaque.push({ ...pick(keyword, schema, path), isInvalid: true });
    }
  }
  if (opaque.length === 0 && Object.keys(keywords).length === 0) return undefined;
  // Beside patterns, which keys are "additional" cannot be told without running them.
  if (schema.patternProperties !== undefined) delete keywords.additionalProperties;
  return {
    path,
    keywords,
    limits,
    opaque,
    types: typesOf(keywords),
    lists: listsOf(keywords),
    ...readChildren(keywords, path),
  };
}

export function pick(keyword: string, schema: JsonObject, path: JsonPath, others: string[] = []): Keyword {
  const present = [keyword, ...others].filter((key) => Object.hasOwn(schema, key));
  return {
    keyword,
    path: [...path, keyword],
    schema: Object.fromEntries(present.map((key) => [key, schema[key] ?? null])),
  };
}

/** Zod writes this for every record, and every key is a string. */
function isIdle(keyword: string, value: JsonValue): boolean {
  return keyword === "propertyNames" && isEqual(value, { type: "string" });
}

function readOpaque(keyword: string, schema: JsonObject, path: JsonPath): Opaque {
  const { type, needs } = OPAQUE.get(keyword) ?? {};
  const picked = pick(keyword, schema, path, needs === "all" ? Object.keys(schema) : needs);
  if (keyword === "patternProperties") {
    // A pattern may match a declared name, so the names count. Their schemas are compared in full elsewhere.
    picked.schema.properties = Object.fromEntries(Object.keys(asObject(schema.properties)).map((key) => [key, true]));
  }
  return { ...picked, type, isInvalid: false };
}

function typesOf({ type, nullable }: JsonObject): ValueType[] | undefined {
  if (type === undefined) return undefined;
  return [type, ...(nullable === true ? ["null"] : [])].flat().flatMap((name) => TYPE_NAMES.get(name) ?? []);
}

export function listsOf({ enum: choices, const: constant }: JsonObject): Part["lists"] {
  const lists = [...(Array.isArray(choices) ? [choices] : []), ...(constant === undefined ? [] : [[constant]])];
  return lists.map((list) => new Map(list.map((value) => [canonical(value), value])));
}

type Children = Pick<Part, "required" | "properties" | "otherProperties" | "firstItems" | "otherItems">;

function readChildren(keywords: JsonObject, path: JsonPath): Children {
  const child = (keyword: string): SchemaNode | undefined => {
    const value = keywords[keyword];
    return value === undefined ? undefined : { value, path: [...path, keyword] };
  };
  const list = (keyword: string): SchemaNode[] =>
    asArray(keywords[keyword]).map((value, index) => ({ value, path: [...path, keyword, index] }));
  const properties = new Map<string, SchemaNode>();
  const required = list("required").filter((name): name is Located<string> => typeof name.value === "string");
  for (const [key, value] of Object.entries(asObject(keywords.properties))) {
    const node = { value, path: [...path, "properties", key] };
    properties.set(key, node);
    if (asObject(value).required === true) required.push({ value: key, path: node.path });
  }
  const [first, others] = Array.isArray(keywords.items) ? ["items", "additionalItems"] : ["prefixItems", "items"];
  return {
    required,
    properties,
    otherProperties: child("additionalProperties"),
    firstItems: list(first),
    otherItems: child(others),
  };
}
