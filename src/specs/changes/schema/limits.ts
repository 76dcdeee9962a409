import type { JsonObject, JsonPath, JsonValue } from "../../../json/value.js";
import type { ValueType } from "./part.js";

/** A keyword that restricts values of one type, and needs no other keyword to be understood. */
export interface Limit {
  keyword: LimitKeyword;
  value: number | string | true;
  path: JsonPath;
}

interface Traits {
  types: ValueType[];
  /** Limits of one family can stand in for each other. */
  family: string;
  /** 1 for a lower bound, -1 for an upper one. */
  sign?: 1 | -1;
  isStrict?: boolean;
}

const NUMBERS: ValueType[] = ["integer", "fraction"];

const LIMITS = {
  minimum: { types: NUMBERS, family: "minimum", sign: 1 },
  exclusiveMinimum: { types: NUMBERS, family: "minimum", sign: 1, isStrict: true },
  maximum: { types: NUMBERS, family: "maximum", sign: -1 },
  exclusiveMaximum: { types: NUMBERS, family: "maximum", sign: -1, isStrict: true },
  multipleOf: { types: NUMBERS, family: "multipleOf" },
  minLength: { types: ["string"], family: "minLength", sign: 1 },
  maxLength: { types: ["string"], family: "maxLength", sign: -1 },
  pattern: { types: ["string"], family: "pattern" },
  format: { types: ["string", ...NUMBERS], family: "format" },
  minItems: { types: ["array"], family: "minItems", sign: 1 },
  maxItems: { types: ["array"], family: "maxItems", sign: -1 },
  uniqueItems: { types: ["array"], family: "uniqueItems" },
  minProperties: { types: ["object"], family: "minProperties", sign: 1 },
  maxProperties: { types: ["object"], family: "maxProperties", sign: -1 },
} satisfies Record<string, Traits>;

export type LimitKeyword = keyof typeof LIMITS;

const STRICT_FORMS = { minimum: "exclusiveMinimum", maximum: "exclusiveMaximum" } as const;

export function isLimit(keyword: string): keyword is LimitKeyword {
  return Object.hasOwn(LIMITS, keyword);
}

export function traitsOf({ keyword }: Limit): Traits {
  return LIMITS[keyword];
}

/** The limit that a keyword sets: none when it restricts nothing, and undefined when it is invalid. */
export function readLimit(keyword: LimitKeyword, schema: JsonObject, schemaPath: JsonPath): Limit[] | undefined {
  const value = schema[keyword];
  const path = [...schemaPath, keyword];
  if (keyword === "uniqueItems") return value === true ? [{ keyword, value, path }] : value === false ? [] : undefined;
  if (keyword === "pattern" || keyword === "format") {
    return typeof value === "string" ? [{ keyword, value, path }] : undefined;
  }
  // Draft 4 made a bound strict with a boolean beside it.
  if (typeof value === "boolean" && keyword.startsWith("exclusive")) return [];
  if (typeof value !== "number") return undefined;
  if (keyword === "minimum" || keyword === "maximum") {
    return [{ keyword: schema[STRICT_FORMS[keyword]] === true ? STRICT_FORMS[keyword] : keyword, value, path }];
  }
  return value === 0 && keyword.startsWith("min") ? [] : [{ keyword, value, path }];
}

/** Whether every value of `type` that keeps to the limits `held` also keeps to `asked`. */
export function implies(held: Limit[], asked: Limit, type: ValueType): boolean {
  const { family, sign } = traitsOf(asked);
  const rivals = held.filter((limit) => traitsOf(limit).family === family);
  if (sign) return rivals.some((limit) => isAsTight(edgeOf(limit, type), edgeOf(asked, type)));
  if (asked.keyword !== "multipleOf") return rivals.some(({ value }) => value === asked.value);
  const steps = [...rivals.map(({ value }) => value), ...(type === "integer" ? [1] : [])];
  return steps.some((step) => Number.isInteger(Number(step) / Number(asked.value)));
}

/** Whether a value keeps to a limit on its type. Undefined when only running a pattern or a format could tell. */
export function keepsTo(value: JsonValue, limit: Limit): boolean | undefined {
  const { sign } = traitsOf(limit);
  if (limit.keyword === "multipleOf") return Number.isInteger(Number(value) / Number(limit.value));
  return sign && isAsTight({ at: sign * sizeOf(value), isStrict: false }, edgeOf(limit, "fraction"));
}

/** The least and the greatest integer that the limits allow. */
export function integerRange(limits: Limit[]): [number, number] {
  const edge = (family: string): number =>
    limits.reduce(
      (most, limit) => (traitsOf(limit).family === family ? Math.max(most, edgeOf(limit, "integer").at) : most),
      -Infinity,
    );
  return [edge("minimum"), -edge("maximum")];
}

/** A bound, with an upper one mirrored so that greater always means tighter. */
interface Edge {
  at: number;
  isStrict: boolean;
}

function edgeOf(limit: Limit, type: ValueType): Edge {
  const { sign = 1, isStrict = false } = traitsOf(limit);
  const at = sign * Number(limit.value);
  if (type !== "integer" || Math.abs(at) > Number.MAX_SAFE_INTEGER) return { at, isStrict };
  return { at: isStrict ? Math.floor(at) + 1 : Math.ceil(at), isStrict: false };
}

function isAsTight(a: Edge, b: Edge): boolean {
  return a.at > b.at || (a.at === b.at && (a.isStrict || !b.isStrict));
}

function sizeOf(value: JsonValue): number {
  if (typeof value === "number") return value;
  return typeof value === "string" ? [...value].length : Object.keys(value ?? {}).length;
}
