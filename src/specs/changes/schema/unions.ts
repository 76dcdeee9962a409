import { cached, concatMap, groupBy, sortedUnion } from "../collections.js";
import { indexByTag, likeliest, mayBeMistaken, type TagIndex, tagOf } from "./forms.js";
import type { Gap, Site } from "./gap.js";
import { variantGaps } from "./members.js";
import type { ValueType } from "./part.js";
import { listedGaps, newlyListedGap, spellOut } from "./values.js";
import { pathOf, type Variant } from "./variant.js";
import { gapAt, type Reader, type Walk } from "./walk.js";

/** Each variant of `from` must fit inside one variant of `to`. All of them allow values of `type`. */
export function unionGaps(walk: Walk, from: Variant[], to: Variant[], type: ValueType, site: Site): Gap[] {
  const unchanged = new Set(to.length > 1 ? to.map((variant) => spell(walk, variant, walk.to)) : []);
  const open = to.filter(({ values }) => !values);
  let index: TagIndex | undefined;
  return concatMap(from, (variant) => {
    if (unchanged.size > 0 && unchanged.has(spell(walk, variant, walk.from))) return [];
    const spelt = open.length < to.length ? spellOut(variant, type) : undefined;
    if (spelt && (open.length > 0 || type !== "integer" || fits(walk, spelt, to, site))) {
      return listedGaps(walk, [spelt], to, [type], site);
    }
    const [first] = open;
    if (!first) return [newlyListedGap(walk, variant, to, site)];
    if (from.length === 1 && open.length === 1) return variantGaps(walk, variant, first, type, site);
    if (type !== "object")
      return placeAmong(walk, open, (rival) => variantGaps(walk, variant, rival, type, site), site);
    index ??= indexByTag(walk, open);
    const rivals = likeliest(walk, variant, index(variant));
    if (rivals.length === 0) {
      return [gapAt(walk, site, { from: pathOf(variant) }, { kind: "form", tag: tagOf(walk, variant, open) })];
    }
    const gapsTo = (rival: Variant): Gap[] => [
      ...variantGaps(walk, variant, rival, type, site),
      ...(mayBeMistaken(walk, variant, rival, open) ? [gapAt(walk, site, {}, { kind: "form" }, false)] : []),
    ];
    return placeAmong(walk, rivals, gapsTo, site);
  });
}

function fits(walk: Walk, integers: Variant, to: Variant[], site: Site): boolean {
  return listedGaps(walk, [integers], to, ["integer"], site).length === 0;
}

function spell(walk: Walk, { parts }: Variant, reader: Reader): string {
  walk.budget.spend(parts.length);
  const schemas = parts.flatMap(({ keywords, opaque }) => [keywords, ...opaque.map(({ schema }) => schema)]);
  return schemas.map(reader.fingerprint).sort().join();
}

function placeAmong(walk: Walk, rivals: Variant[], gapsTo: (rival: Variant) => Gap[], site: Site): Gap[] {
  if (rivals.length === 1) return rivals.flatMap(gapsTo);
  walk.budget.spend(rivals.length);
  const trials = rivals.map((rival) => walk.memo.tentatively(() => gapsTo(rival)));
  return closestOf(walk, trials, site);
}

/**
 * A gap that every rival has is real. For the rest, one rival without any is enough. Failing that, the rivals may
 * still hold every value between them, which is not worked out.
 */
function closestOf(walk: Walk, trials: Gap[][], site: Site): Gap[] {
  const keys = new Map<Gap, string>();
  const keyOf = (gap: Gap): string =>
    cached(keys, gap, () => {
      const key = JSON.stringify(gap, (name, value) => (name === "path" ? undefined : value));
      walk.budget.spend(key.length / 16);
      return key;
    });
  const counts = groupBy(
    trials.flatMap((gaps) => [...new Set(gaps.map(keyOf))]),
    (key) => key,
  );
  const isCommon = (gap: Gap): boolean => counts.get(keyOf(gap))?.length === trials.length;
  const own = (gaps: Gap[]): Gap[] => gaps.filter((gap) => gap.kind !== "note" && !isCommon(gap));
  const closest = trials.toSorted((a, b) => a.length - b.length).find((gaps) => own(gaps).length === 0);
  if (closest) return closest;
  const common = (trials[0] ?? []).filter(isCommon);
  // An object with only the keys that `from` requires suits no rival that requires another.
  const demands = trials.map((gaps) =>
    own(gaps).flatMap((gap) => (gap.kind === "required" && gap.place === site.place ? [gap.key] : [])),
  );
  if (demands.some((demand) => demand.length === 0)) return [...common, gapAt(walk, site, {}, { kind: "form" }, false)];
  return [...common, gapAt(walk, site, {}, { kind: "required-choice", keys: sortedUnion(demands.flat()) })];
}
