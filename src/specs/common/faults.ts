import type { ErrorObject, ValidateFunction } from "ajv";
import { fromPointer } from "../../json/pointer.js";
import { asObject, isObject, type JsonObject, type JsonPath, type JsonValue, valueAt } from "../../json/value.js";
import { type Match, nearest } from "./nearest.js";

/** The part of our own schemas that messages are worded from. */
export interface FieldSchema {
  description?: string;
  examples?: JsonValue[];
  type?: string;
  enum?: string[];
  const?: string;
  items?: FieldSchema;
  properties?: Record<string, FieldSchema>;
  required?: string[];
}

export type FaultKind = "missing" | "unknown" | "type" | "empty" | "choice" | "pattern" | "format" | "not-one-key";

/** One way in which a document departs from our schema of it. */
export interface Fault {
  kind: FaultKind;
  /** Of the field at fault, whether or not it is there. */
  path: JsonPath;
  value?: JsonValue;
  /** The field's schema. For an unknown key, that of its object. */
  schema: FieldSchema;
  /** Whether the field, or the one that an unknown key was meant to be, is required. */
  required: boolean;
  /** The absent field that an unknown key was meant to be. */
  meant?: Match;
}

const KINDS: Record<string, FaultKind> = {
  type: "type",
  minLength: "empty",
  minItems: "empty",
  enum: "choice",
  const: "choice",
  pattern: "pattern",
  minimum: "pattern",
  format: "format",
  minProperties: "not-one-key",
  maxProperties: "not-one-key",
};

/** What other versions and other APIs call a field. */
const OTHER_NAMES = new Map([
  ["transport", "protocolBinding"],
  ["protocolBinding", "transport"],
  ["in", "location"],
  ["location", "in"],
  ["parameters", "inputSchema"],
]);

export function findFaults(validate: ValidateFunction, json: JsonValue): Fault[] {
  if (validate(json)) return [];
  const faults: Fault[] = [];
  let judged: string | undefined;
  for (const error of validate.errors ?? []) {
    const isAboutValue = Object.hasOwn(KINDS, error.keyword);
    // An empty string also fails its pattern: the first complaint about a value says enough.
    if (error.keyword === "if" || (isAboutValue && error.instancePath === judged)) continue;
    if (isAboutValue) judged = error.instancePath;
    faults.push(toFault(error, json, validate.schema as JsonObject));
  }
  return faults;
}

function toFault(error: ErrorObject, json: JsonValue, root: JsonObject): Fault {
  const path = fromPointer(error.instancePath, json);
  const value = valueAt(json, path);
  const schemaPath = decodeURIComponent(error.schemaPath).split("/").slice(1, -1);
  const schema = valueAt(root, schemaPath) as FieldSchema;
  if (error.keyword === "required") {
    const key: string = error.params.missingProperty;
    return { kind: "missing", path: [...path, key], schema: schema.properties?.[key] ?? {}, required: true };
  }
  if (error.keyword === "additionalProperties") {
    const key: string = error.params.additionalProperty;
    const meant = intendedKey(key, asObject(value), schema);
    const required = meant !== undefined && schema.required?.includes(meant.name) === true;
    return { kind: "unknown", path: [...path, key], value: valueAt(value, [key]), schema, required, meant };
  }
  const owner =
    schemaPath.at(-2) === "properties" ? (valueAt(root, schemaPath.slice(0, -2)) as FieldSchema) : undefined;
  const required = !owner || owner.required?.includes(String(path.at(-1))) === true;
  return { kind: KINDS[error.keyword] ?? "pattern", path, value, schema, required };
}

function intendedKey(key: string, object: JsonObject, schema: FieldSchema): Match | undefined {
  const absent = Object.keys(schema.properties ?? {}).filter((name) => name !== "$schema" && !(name in object));
  const other = OTHER_NAMES.get(key);
  if (other === undefined || !absent.includes(other)) return nearest(key, absent);
  const fits = (schema.properties?.[other]?.type === "object") === isObject(object[key]);
  return fits ? { name: other, sameLetters: false } : undefined;
}
