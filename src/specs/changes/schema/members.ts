import { clip } from "../../common/words.js";
import { concatMap, sortedUnion } from "../collections.js";
import { isEqual } from "../equality.js";
import type { Gap, Site } from "./gap.js";
import { implies, type Limit, traitsOf } from "./limits.js";
import type { SchemaNode, ValueType } from "./part.js";
import { isForbidden, itemOf, limitsOn, opaqueOn, pathOf, propertyOf, type Variant } from "./variant.js";
import { doubted, gapAt, unmetOpaque, type Walk } from "./walk.js";

/** Compares two variants on the values of one type. */
export function variantGaps(walk: Walk, from: Variant, to: Variant, type: ValueType, { place, path }: Site): Gap[] {
  const site = { place, path: pathOf({ from, to }[walk.newer]) ?? path };
  return walk.memo.once(`${type} ${from.id} ${to.id}`, () => [
    ...limitGaps(walk, from, to, type, site),
    ...opaqueGaps(walk, from, to, type, site),
    ...(type === "object" ? propertyGaps(walk, from, to, site) : []),
    ...(type === "array" ? itemGaps(walk, from, to, site) : []),
  ]);
}

export function placeOf(parent: string, key: string): string {
  const name = key.length > 60 ? clip(key, 60) : key;
  return parent === "" ? name : `${parent}.${name}`;
}

function limitGaps(walk: Walk, from: Variant, to: Variant, type: ValueType, site: Site): Gap[] {
  walk.budget.spend((1 + from.limits.length) * (1 + to.limits.length));
  return limitsOn(to, type)
    .filter((limit) => !implies(from.limits, limit, type))
    .map((limit) => {
      const old = from.limits.find((held) => traitsOf(held).family === traitsOf(limit).family);
      const paths = { from: old?.path, to: limit.path };
      return gapAt(walk, site, paths, { kind: "limit", from: old, to: limit }, isSureToRefuse(limit, old));
    });
}

/** Not every validator asserts a format, and patterns are never run. But a first one that asks for anything refuses. */
function isSureToRefuse({ keyword, value }: Limit, old: Limit | undefined): boolean {
  if (keyword === "pattern") return !old && /[^^$.*?()[\]\\sS]/.test(String(value));
  return keyword !== "format";
}

function opaqueGaps(walk: Walk, from: Variant, to: Variant, type: ValueType, site: Site): Gap[] {
  return unmetOpaque(walk, from.opaque, opaqueOn(to, type)).map(({ keyword, path, isInvalid }) => {
    walk.budget.spend(from.opaque.length);
    const old = from.opaque.find((held) => held.keyword === keyword);
    const reason = { kind: "opaque", keyword, isInvalid, inBoth: old !== undefined } as const;
    return gapAt(walk, site, { from: old?.path, to: path }, reason, false);
  });
}

function propertyGaps(walk: Walk, from: Variant, to: Variant, site: Site): Gap[] {
  const keys = sortedUnion(from.declared.keys(), from.required.keys(), to.declared.keys(), to.required.keys());
  walk.budget.spend((1 + keys.length) * (1 + from.parts.length + to.parts.length));
  const [fromOthers, toOthers] = [propertyOf(from), propertyOf(to)];
  const gaps = concatMap(keys, (key) => {
    const [old, now] = [propertyOf(from, key), propertyOf(to, key)];
    const descend = (): Gap[] => walk.descend(old, now, { place: placeOf(site.place, key), path: site.path });
    const presence = presenceGaps(walk, from, to, key, site);
    if (from.declared.has(key)) return to.declared.has(key) || isMap(toOthers) ? [...presence, ...descend()] : presence;
    if (isMap(fromOthers)) return [...presence, ...descend()];
    // Required but never declared: callers sent it, and no one knows as what. Other undeclared keys are not sent.
    return from.required.has(key) ? doubted(descend().filter(({ kind }) => kind !== "note")) : presence;
  });
  if (isForbidden(fromOthers)) return gaps;
  if (!isForbidden(toOthers)) {
    return [...gaps, ...walk.descend(fromOthers, toOthers, { place: placeOf(site.place, "*"), path: site.path })];
  }
  const paths = { from: pathOf(from, "additionalProperties"), to: pathOf(to, "additionalProperties") };
  return [...gaps, gapAt(walk, site, paths, { kind: "closed" })];
}

function presenceGaps(walk: Walk, from: Variant, to: Variant, key: string, site: Site): Gap[] {
  const declaredByFrom = from.declared.has(key);
  const gaps: Gap[] = [];
  if (to.required.has(key) && !from.required.has(key)) {
    const paths = { from: from.declared.get(key), to: to.required.get(key) };
    gaps.push(gapAt(walk, site, paths, { kind: "required", key, declaredByFrom }));
  }
  if (declaredByFrom && !to.declared.has(key) && !isForbidden(propertyOf(from, key))) {
    const paths = { from: from.declared.get(key), to: pathOf(to, "properties") };
    gaps.push(gapAt(walk, site, paths, { kind: "undeclared", key }));
  }
  return gaps;
}

/** An object with a schema for its other keys declares them all. */
function isMap(others: SchemaNode[]): boolean {
  return !isForbidden(others) && others.some(({ value }) => value !== true && !isEqual(value, {}));
}

function itemGaps(walk: Walk, from: Variant, to: Variant, site: Site): Gap[] {
  const parts = [...from.parts, ...to.parts];
  const fixed = parts.reduce((most, { firstItems }) => Math.max(most, firstItems.length), 0);
  walk.budget.spend((1 + fixed) * parts.length);
  const positions = from.limits.reduce(
    (least, { keyword, value }) => (keyword === "maxItems" ? Math.min(least, Number(value)) : least),
    fixed + 1,
  );
  return Array.from({ length: Math.ceil(positions) }, (_, index) => {
    const place = `${site.place}[${index < fixed ? index : ""}]`;
    return walk.descend(itemOf(from, index), itemOf(to, index), { place, path: site.path });
  }).flat();
}
