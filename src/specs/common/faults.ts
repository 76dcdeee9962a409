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
  ["name", "organization"],
  ["scopes", "list"],
  ["endpoint", "url"],
]);

/** An object or a value that the validator complains of, often many times in a row. */
interface Place {
  pointer: string;
  path: JsonPath;
  value?: JsonValue;
  isJudged?: boolean;
}

export function findFaults(validate: ValidateFunction, json: JsonValue): Fault[] {
  if (validate(json)) return [];
  const faults: Fault[] = [];
  const origins = new Map<string, Origin>();
  let place: Place | undefined;
  // Each error repeats its whole pointer, so it is let go once it is read.
  const errors = validate.errors?.reverse() ?? [];
  for (let error = errors.pop(); error; error = errors.pop()) {
    if (place?.pointer !== error.instancePath) {
      const path = fromPointer(error.instancePath, json);
      place = { pointer: error.instancePath, path, value: valueAt(json, path) };
    }
    const isAboutValue = Object.hasOwn(KINDS, error.keyword);
    // An empty string also fails its pattern: the first complaint about a value says enough.
    if (error.keyword === "if" || (isAboutValue && place.isJudged)) continue;
    place.isJudged ||= isAboutValue;
    const origin = origins.get(error.schemaPath) ?? originOf(error.schemaPath, validate.schema as JsonObject);
    origins.set(error.schemaPath, origin);
    faults.push(toFault(error, place, origin));
  }
  return faults;
}

/** The schema that an error comes from, and that of the object which has it as a field. */
interface Origin {
  schema: FieldSchema;
  owner?: FieldSchema;
}

function originOf(pointer: string, root: JsonObject): Origin {
  const steps = decodeURIComponent(pointer).split("/").slice(1, -1);
  const owner = steps.at(-2) === "properties" ? (valueAt(root, steps.slice(0, -2)) as FieldSchema) : undefined;
  return { schema: valueAt(root, steps) as FieldSchema, owner };
}

function toFault(error: ErrorObject, { path, value }: Place, { schema, owner }: Origin): Fault {
  if (error.keyword === "required") {
    const key: string = error.params.missingProperty;
    return { kind: "missing", path: path.concat(key), schema: schema.properties?.[key] ?? {}, required: true };
  }
  if (error.keyword === "additionalProperties") {
    const key: string = error.params.additionalProperty;
    const meant = intendedKey(key, asObject(value), schema);
    const required = meant !== undefined && schema.required?.includes(meant.name) === true;
    return { kind: "unknown", path: path.concat(key), value: valueAt(value, [key]), schema, required, meant };
  }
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
