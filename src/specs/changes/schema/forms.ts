import { sortedUnion } from "../collections.js";
import { shareNothing } from "./disjoint.js";
import type { Gap } from "./gap.js";
import { isForbidden, propertyOf, type Variant } from "./variant.js";
import type { Walk } from "./walk.js";

/** Narrows the object variants of a union to those worth holding one variant of `from` against. */
export type TagIndex = (from: Variant) => Variant[];

/** Most large unions have a property that names the form. Looking that up saves trying every pair. */
export function indexByTag(walk: Walk, to: Variant[]): TagIndex {
  const { tags } = walk.to.shapes;
  const keys = sortedUnion(to[0]?.declared.keys() ?? []);
  const key = keys.find((name) => shareNothing(to.map((rival) => tags(rival, name))));
  if (key === undefined) return () => to;
  const byTag = new Map(to.flatMap((rival) => [...(tags(rival, key)?.keys() ?? [])].map((text) => [text, rival])));
  return (from) => {
    const own = from.declared.has(key) ? walk.from.shapes.tags(from, key) : undefined;
    return own ? [...new Set([...own.keys()].flatMap((text) => byTag.get(text) ?? []))] : to;
  };
}

/** A reader ignores a key that `rival` forbids, unless another variant declares it and no tag says which is meant. */
export function mayBeMistaken(walk: Walk, from: Variant, rival: Variant, to: Variant[]): boolean {
  walk.budget.spend(from.declared.size * rival.parts.length + rival.required.size);
  const strays = [...from.declared.keys()].filter((key) => isForbidden(propertyOf(rival, key)));
  if (strays.length === 0 || [...rival.required.keys()].some((key) => walk.to.shapes.tags(rival, key))) return false;
  walk.budget.spend(strays.length * to.length);
  return strays.some((key) => to.some((other) => other !== rival && other.declared.has(key)));
}

/** The variants that an object like `from` could suit: its tag agrees, and if possible it has the keys they require. */
export function likeliest(walk: Walk, from: Variant, to: Variant[]): Variant[] {
  const tagged = to.filter((rival) => tagKey(walk, from, rival) === undefined);
  const within = tagged.filter(({ required }) => {
    walk.budget.spend(required.size);
    return [...required.keys()].every((key) => from.declared.has(key) || from.required.has(key));
  });
  return within.length > 0 ? within : tagged;
}

/** The property whose listed values tell the two variants apart. */
function tagKey(walk: Walk, from: Variant, to: Variant): string | undefined {
  walk.budget.spend(1 + from.declared.size);
  return sortedUnion(from.declared.keys()).find(
    (key) => to.declared.has(key) && shareNothing([walk.from.shapes.tags(from, key), walk.to.shapes.tags(to, key)]),
  );
}

export function tagOf(walk: Walk, from: Variant, [rival]: Variant[]): Extract<Gap, { kind: "form" }>["tag"] {
  const key = rival && tagKey(walk, from, rival);
  return key === undefined ? undefined : { key, values: [...(walk.from.shapes.tags(from, key)?.values() ?? [])] };
}
