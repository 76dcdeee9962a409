import { abandon, attempt } from "../budget.js";
import type { Gap, Site } from "./gap.js";
import { Memo } from "./memo.js";
import { noteGaps } from "./notes.js";
import { type SchemaNode, VALUE_TYPES, type ValueType } from "./part.js";
import { MOST_LEVELS, type Shape } from "./shapes.js";
import { unionGaps } from "./unions.js";
import { listedGaps } from "./values.js";
import { idsOf, pathOf, type Variant } from "./variant.js";
import { doubted, gapAt, type Reader, unmetOpaque, type Walk } from "./walk.js";

type Readers = Pick<Walk, "from" | "to" | "newer" | "budget">;

/** Starts a walk. When it finds no gap, `to` accepts every value with declared keys that `from` does. */
export function startWalk(readers: Readers): Walk {
  let level = 0;
  let tooComplex: Gap | undefined;
  const walk: Walk = {
    ...readers,
    memo: new Memo(),
    descend(from, to, { place, path }) {
      if (spell(from, walk.from) === spell(to, walk.to)) return [];
      const site = { place, path: { from, to }[walk.newer].at(-1)?.path ?? path };
      const found = new Set<Gap>();
      level++;
      const finished = attempt(() => {
        if (level > MOST_LEVELS) abandon();
        for (const gaps of shapeGaps(walk, walk.from.shapes.of(from), walk.to.shapes.of(to), site)) {
          walk.budget.charge(gaps.length);
          for (const gap of gaps) found.add(gap);
        }
        return true;
      });
      level--;
      if (finished) return [...found];
      tooComplex ??= gapAt(walk, site, {}, { kind: "too-complex" }, false);
      return [...found, tooComplex];
    },
  };
  return walk;
}

function spell(nodes: SchemaNode[], reader: Reader): string {
  return nodes.map(({ value }) => reader.fingerprint(value)).join();
}

/** Yields gaps as it finds them, so that those found before the budget runs out are kept. */
function* shapeGaps(walk: Walk, from: Shape, to: Shape, site: Site): Generator<Gap[]> {
  walk.budget.spend(1 + from.variants.length + to.variants.length + from.notes.length + to.notes.length);
  // What an invalid schema accepted is anyone's guess, so mending it is never certain to break a caller.
  const invalid = from.variants.flatMap(({ opaque }) => opaque.filter(({ isInvalid }) => isInvalid));
  const kept = invalid.length > 0 ? to.variants.flatMap(({ opaque }) => opaque) : [];
  const isMended = unmetOpaque({ ...walk, from: walk.to, to: walk.from }, kept, invalid).length > 0;
  const weigh = (gaps: Gap[]): Gap[] => (isMended ? doubted(gaps) : gaps);

  // Two lists of values are told by their values, whatever their types.
  const areLists = [from, to].every(({ variants }) => variants.length > 0 && variants.every(({ values }) => values));
  const [had, has] = [typesOf(from), typesOf(to)];
  const shared = areLists ? had : had.filter((type) => has.includes(type));
  if (shared.length < had.length) {
    const [old, now] = [from.variants, to.variants];
    const paths = { from: typePath(old), to: typePath(now) };
    const key = `type ${idsOf(old)} ${idsOf(now)}`;
    const find = (): Gap[] => [gapAt(walk, site, paths, { kind: "type", from: had, to: has })];
    // Only a schema that lies in one place can be shared. A gap against any other belongs to this site alone.
    yield weigh(paths.from && paths.to ? walk.memo.once(key, find) : find());
  }
  const listing = from.variants.filter(({ values }) => values);
  if (listing.length > 0) yield weigh(listedGaps(walk, listing, to.variants, shared, site));
  for (const type of shared) {
    const ofType = ({ types }: Variant): boolean => types.includes(type);
    const open = from.variants.filter((variant) => !variant.values && ofType(variant));
    if (open.length > 0) yield weigh(unionGaps(walk, open, to.variants.filter(ofType), type, site));
  }
  yield noteGaps(walk, from.notes, to.notes, site);
}

function typesOf({ variants }: Shape): ValueType[] {
  return VALUE_TYPES.filter((type) => variants.some(({ types }) => types.includes(type)));
}

function typePath([only, ...others]: Variant[]): Site["path"] | undefined {
  return only && others.length === 0 ? pathOf(only, "type") : undefined;
}
