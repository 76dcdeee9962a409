import { asObject, type JsonPath, type JsonValue } from "../../../json/value.js";
import { isEqual } from "../equality.js";
import { keepsTo, type Limit, traitsOf } from "./limits.js";
import { type Opaque, type Part, type SchemaNode, typeOf, VALUE_TYPES, type ValueType } from "./part.js";

/** One way to satisfy a schema: what all the parts along one branch of each of its unions ask together. */
export interface Variant {
  id: string;
  parts: Part[];
  types: ValueType[];
  /** The only values allowed, by their canonical text, when the schema lists them. */
  values?: Map<string, JsonValue>;
  limits: Limit[];
  required: Map<string, JsonPath>;
  declared: Map<string, JsonPath>;
  opaque: Opaque[];
}

export function combine(id: string, parts: Part[]): Variant {
  const limits = parts.flatMap((part) => part.limits);
  const isWhole = limits.some(({ keyword, value }) => keyword === "multipleOf" && Number.isInteger(value));
  const types = VALUE_TYPES.filter(
    (type) => !(isWhole && type === "fraction") && parts.every((part) => part.types?.includes(type) ?? true),
  );
  const variant: Variant = {
    id,
    parts,
    types,
    limits,
    required: new Map(parts.flatMap((part) => part.required.map(({ value, path }) => [value, path] as const))),
    declared: new Map(parts.flatMap((part) => [...part.properties].map(([key, { path }]) => [key, path] as const))),
    opaque: parts.flatMap((part) => part.opaque),
  };
  const [first, ...others] = parts.flatMap((part) => part.lists);
  if (!first) return variant;
  const values = [...first].filter(
    ([text, value]) => others.every((list) => list.has(text)) && mayHold(variant, value),
  );
  const listedTypes = new Set(values.map(([, value]) => typeOf(value)));
  return { ...variant, values: new Map(values), types: types.filter((type) => listedTypes.has(type)) };
}

/** False when a value is of the wrong type, or is certain to break a limit. */
export function mayHold(variant: Variant, value: JsonValue): boolean {
  const type = typeOf(value);
  return variant.types.includes(type) && limitsOn(variant, type).every((limit) => keepsTo(value, limit) !== false);
}

export function limitsOn({ limits }: Variant, type: ValueType): Limit[] {
  return limits.filter((limit) => traitsOf(limit).types.includes(type));
}

export function opaqueOn({ opaque }: Variant, type: ValueType): Opaque[] {
  return opaque.filter((keyword) => (keyword.type ?? type) === type);
}

/** The schemas that the value under `key` must satisfy. Without a key, those for any that is not declared. */
export function propertyOf({ parts }: Variant, key?: string): SchemaNode[] {
  return parts.flatMap(
    (part) => (key === undefined ? undefined : part.properties.get(key)) ?? part.otherProperties ?? [],
  );
}

/** The schemas that the item at `index` must satisfy. */
export function itemOf({ parts }: Variant, index: number): SchemaNode[] {
  return parts.flatMap((part) => part.firstItems[index] ?? part.otherItems ?? []);
}

export function isForbidden(schemas: SchemaNode[]): boolean {
  return schemas.some(({ value }) => acceptsNothing(value));
}

/** Zod and Go's SDK write `false` as `{"not": {}}`. */
export function acceptsNothing(schema: JsonValue): boolean {
  return schema === false || isEqual(asObject(schema).not, {});
}

/** Where the first of these keywords that the variant has lies. */
export function pathOf({ parts }: Variant, ...keywords: string[]): JsonPath | undefined {
  for (const keyword of keywords) {
    const part = parts.find((candidate) => Object.hasOwn(candidate.keywords, keyword));
    if (part) return [...part.path, keyword];
  }
  return parts[0]?.path;
}

export function idsOf(variants: Variant[]): string {
  return variants.map(({ id }) => id).join();
}
