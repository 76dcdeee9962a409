import { count, listOf, quote } from "../../common/words.js";
import { detailPhrase, showValue } from "../phrases.js";
import type { Gap, SchemaDifference } from "./gap.js";
import type { Limit, LimitKeyword } from "./limits.js";
import { placeOf } from "./members.js";
import { VALUE_TYPES, type ValueType } from "./part.js";

const TYPE_NAMES: Record<ValueType, string> = {
  string: "a string",
  integer: "an integer",
  fraction: "a number",
  boolean: "a boolean",
  object: "an object",
  array: "an array",
  null: "null",
};

const LIMIT_NAMES: Record<LimitKeyword, (value: Limit["value"]) => string> = {
  minimum: (value) => `at least ${value}`,
  exclusiveMinimum: (value) => `more than ${value}`,
  maximum: (value) => `at most ${value}`,
  exclusiveMaximum: (value) => `less than ${value}`,
  multipleOf: (value) => `multiples of ${value}`,
  minLength: (value) => `at least ${count(Number(value), "character")}`,
  maxLength: (value) => `at most ${count(Number(value), "character")}`,
  pattern: (value) => `the pattern ${showValue(value)}`,
  format: (value) => `the format ${showValue(value)}`,
  minItems: (value) => `at least ${count(Number(value), "item")}`,
  maxItems: (value) => `at most ${count(Number(value), "item")}`,
  uniqueItems: () => "unique items",
  minProperties: (value) => `at least ${count(Number(value), "key")}`,
  maxProperties: (value) => `at most ${count(Number(value), "key")}`,
};

/** The verb for what a schema allows: when it no longer does, when it now does, and when that is in doubt. */
const ALLOWS = {
  input: { narrower: "no longer accepts", wider: "now also accepts", doubt: "may no longer accept" },
  output: { narrower: "can no longer be", wider: "can now be", doubt: "may now be" },
};

export function describeSchemaDifference(difference: SchemaDifference, tool: string): string {
  const { gap, side, direction } = difference;
  if (gap.kind === "required" || gap.kind === "undeclared") {
    return `${tool} ${keyPhrase(gap, difference)} ${quote(placeOf(gap.place, gap.key))}`;
  }
  const noun = side === "input" ? "parameter" : "output";
  const subject = gap.place === "" ? `the ${side} of ${tool}` : `${noun} ${quote(gap.place)} of ${tool}`;
  const isNarrower = direction === "narrower";
  const allows = ALLOWS[side][!gap.certain && isNarrower === (side === "input") ? "doubt" : direction];
  return `${subject} ${phrase(gap, isNarrower, allows)}`;
}

function keyPhrase(gap: Extract<Gap, { key: string }>, { side, direction }: SchemaDifference): string {
  const isNarrower = direction === "narrower";
  if (gap.kind === "undeclared") {
    if (side === "output") return isNarrower ? "no longer returns" : "now also returns";
    return isNarrower ? "no longer has the parameter" : "has a new optional parameter";
  }
  if (side === "input") return isNarrower ? "now requires" : "no longer requires";
  if (isNarrower) return "now always returns";
  return gap.declaredByFrom ? "no longer always returns" : "no longer returns";
}

function phrase(gap: Exclude<Gap, { key: string }>, isNarrower: boolean, allows: string): string {
  const nowOrNot = isNarrower ? "now" : "no longer";
  switch (gap.kind) {
    case "type": {
      const [before, after] = isNarrower ? [gap.from, gap.to] : [gap.to, gap.from];
      return `changed from ${nameTypes(before)} to ${nameTypes(after)}`;
    }
    case "values":
      return `${allows} ${listOf(gap.values.map(showValue), "or")}`;
    case "listed":
      return `is ${nowOrNot} limited to ${listOf(gap.values.map(showValue), "or")}`;
    case "limit": {
      if (!gap.from) return `is ${nowOrNot} limited to ${nameLimit(gap.to)}`;
      const [before, after] = isNarrower ? [gap.from, gap.to] : [gap.to, gap.from];
      return `is now limited to ${nameLimit(after)} instead of ${nameLimit(before)}`;
    }
    case "closed":
      return `is ${nowOrNot} limited to the keys that it declares`;
    case "form":
      if (!gap.tag) return "changed its alternative forms";
      return `${allows} an object whose ${quote(gap.tag.key)} is ${listOf(gap.tag.values.map(showValue), "or")}`;
    case "required-choice":
      return `${nowOrNot} needs one of ${listOf(gap.keys.map(quote), "or")}`;
    case "opaque":
      if (gap.inBoth) return `changed its rule ${quote(gap.keyword)}`;
      return `${nowOrNot} has ${gap.isInvalid ? "an invalid" : "the rule"} ${quote(gap.keyword)}`;
    case "too-complex":
      return "changed in ways too complex to compare";
    case "note":
      return detailPhrase({ field: gap.keyword, before: gap.before, after: gap.after });
  }
}

function nameTypes(types: ValueType[]): string {
  if (types.length === VALUE_TYPES.length) return "any value";
  const named = types.includes("fraction") ? types.filter((type) => type !== "integer") : types;
  return named.length === 0
    ? "no value at all"
    : listOf(
        named.map((type) => TYPE_NAMES[type]),
        "or",
      );
}

function nameLimit({ keyword, value }: Limit): string {
  return LIMIT_NAMES[keyword](value);
}
