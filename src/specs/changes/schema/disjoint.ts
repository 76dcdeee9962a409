import type { JsonValue } from "../../../json/value.js";
import type { Budget } from "../budget.js";
import { typeOf, VALUE_TYPES } from "./part.js";
import { isForbidden, propertyOf, type Variant } from "./variant.js";

/** The values that a variant lists for one of its properties, by their canonical text. */
export type Tags = (variant: Variant, key: string) => Map<string, JsonValue> | undefined;

/** Whether no value can suit two of the variants. False when that cannot be shown. */
export function areDisjoint(variants: Variant[], tags: Tags, budget: Budget): boolean {
  return VALUE_TYPES.every((type) => {
    const rivals = variants.filter(({ types }) => types.includes(type));
    const [first] = rivals;
    if (!first || rivals.length === 1) return true;
    for (const { values } of rivals) budget.spend(1 + (values?.size ?? 0));
    const listed = rivals.map(({ values }) => values && new Map([...values].filter(([, v]) => typeOf(v) === type)));
    if (shareNothing(listed)) return true;
    if (type !== "object") return false;
    const isTag = (key: string): boolean => {
      budget.spend(rivals.length);
      return shareNothing(rivals.map((rival) => rival.required.get(key) && tags(rival, key)));
    };
    if ([...first.required.keys()].some(isTag)) return true;
    const excludes = (a: Variant, b: Variant): boolean => {
      budget.spend(1 + a.required.size);
      return [...a.required.keys()].some(
        (key) => isForbidden(propertyOf(b, key)) || shareNothing([tags(a, key), tags(b, key)]),
      );
    };
    return rivals.every((a, index) => rivals.slice(0, index).every((b) => excludes(a, b) || excludes(b, a)));
  });
}

/** Whether all the lists are there, and no value is in two of them. */
export function shareNothing(lists: (Map<string, JsonValue> | undefined)[]): boolean {
  const texts = lists.flatMap((list) => [...(list?.keys() ?? [])]);
  return lists.every(Boolean) && new Set(texts).size === texts.length;
}
