import type { JsonValue } from "../../../json/value.js";
import { canonical } from "../../common/canonical.js";
import { cached } from "../collections.js";
import type { Gap, Site } from "./gap.js";
import { implies, integerRange, keepsTo } from "./limits.js";
import { typeOf, type ValueType } from "./part.js";
import { idsOf, limitsOn, mayHold, opaqueOn, pathOf, type Variant } from "./variant.js";
import { gapAt, unmetOpaque, type Walk } from "./walk.js";

const MOST_INTEGERS_TO_TRY = 100;
const ABOUT_MEMBERS = ["properties", "required", "additionalProperties", "items", "prefixItems"];

/** For variants that list their values: each value of one of `types` is tried against `to`. */
export function listedGaps(walk: Walk, from: Variant[], to: Variant[], types: ValueType[], site: Site): Gap[] {
  const wanted = types.filter((type) => from.some((variant) => variant.types.includes(type)));
  const rivals = to.filter((variant) => variant.values || variant.types.some((type) => wanted.includes(type)));
  walk.budget.spend(to.length);
  return walk.memo.once(`values ${idsOf(from)} ${idsOf(rivals)} ${wanted}`, () => {
    const listing = new Map<string, Variant[]>();
    for (const rival of rivals) {
      walk.budget.spend(rival.values?.size ?? 0);
      for (const text of rival.values?.keys() ?? []) cached(listing, text, () => []).push(rival);
    }
    const open = rivals.filter(({ values }) => !values);
    const refused = new Map<string, JsonValue>();
    const unproved = new Map<string, JsonValue>();
    for (const variant of from) {
      walk.budget.spend(variant.values?.size ?? 0);
      for (const [text, value] of variant.values ?? []) {
        if (!wanted.includes(typeOf(value))) continue;
        const takers = [...(listing.get(text) ?? []), ...open].filter((rival) => {
          walk.budget.spend((1 + rival.limits.length) * (1 + text.length / 16));
          return mayHold(rival, value);
        });
        if (takers.length === 0) refused.set(text, value);
        else if (!takers.some((taker) => surelyHolds(walk, variant, taker, value))) unproved.set(text, value);
      }
    }
    const paths = { from: listPath(from), to: listPath(rivals) };
    return [refused, unproved]
      .filter((values) => values.size > 0)
      .map((values) => gapAt(walk, site, paths, { kind: "values", values: sorted(values) }, values === refused));
  });
}

/** The variant with its values of `type` spelt out, when they are few enough. */
export function spellOut(variant: Variant, type: ValueType): Variant | undefined {
  const values = fewValuesOf(variant, type)?.filter((value) => mayHold(variant, value));
  return values && { ...variant, values: new Map(values.map((value) => [canonical(value), value])) };
}

/** For a variant that lists no values, against variants that all do. */
export function newlyListedGap(walk: Walk, from: Variant, to: Variant[], site: Site): Gap {
  for (const { values } of to) walk.budget.spend(1 + (values?.size ?? 0));
  const values = sorted(new Map(to.flatMap((variant) => [...(variant.values ?? [])])));
  return gapAt(walk, site, { from: pathOf(from), to: listPath(to) }, { kind: "listed", values });
}

function fewValuesOf(variant: Variant, type: ValueType): JsonValue[] | undefined {
  if (type === "null") return [null];
  if (type === "boolean") return [false, true];
  const [least, most] = integerRange(variant.limits);
  const areFew = Number.isSafeInteger(least) && Number.isSafeInteger(most) && most - least < MOST_INTEGERS_TO_TRY;
  return type === "integer" && areFew ? Array.from({ length: most - least + 1 }, (_, step) => least + step) : undefined;
}

/** What cannot be tried on a value, such as a pattern, is met only if the value had to meet it before. */
function surelyHolds(walk: Walk, from: Variant, to: Variant, value: JsonValue): boolean {
  const type = typeOf(value);
  walk.budget.spend(from.limits.length * to.limits.length + to.parts.length);
  const hasMembers = type === "object" || type === "array";
  if (hasMembers && to.parts.some(({ keywords }) => ABOUT_MEMBERS.some((keyword) => keyword in keywords))) return false;
  return (
    limitsOn(to, type).every((limit) => keepsTo(value, limit) ?? implies(from.limits, limit, type)) &&
    unmetOpaque(walk, from.opaque, opaqueOn(to, type)).length === 0
  );
}

function listPath(variants: Variant[]): Site["path"] | undefined {
  return variants.length === 1 && variants[0] ? pathOf(variants[0], "enum", "const") : undefined;
}

function sorted(values: Map<string, JsonValue>): JsonValue[] {
  return [...values]
    .sort(([a, x], [b, y]) => (typeof x === "number" && typeof y === "number" ? x - y : a < b ? -1 : 1))
    .map(([, value]) => value);
}
