import type { JsonPath, JsonValue } from "../../../json/value.js";
import type { Budget } from "../budget.js";
import type { Gap, Reason, Site } from "./gap.js";
import type { Memo } from "./memo.js";
import type { Opaque, SchemaNode } from "./part.js";
import type { Shapes } from "./shapes.js";

/** One version of a schema, as a walk sees it. */
export interface Reader {
  shapes: Shapes;
  /** Equal for schemas that differ in nothing but order. */
  fingerprint(schema: JsonValue): number;
  /** Equal for schemas that differ in nothing but order and annotations. */
  meaning(schema: JsonValue): number;
}

/** One search for the values that the schema `from` accepts and the schema `to` does not. */
export interface Walk {
  from: Reader;
  to: Reader;
  newer: "from" | "to";
  budget: Budget;
  memo: Memo;
  /** Compares the schemas of a property or of an item. */
  descend(from: SchemaNode[], to: SchemaNode[], site: Site): Gap[];
}

/** A gap that shows at the path of the newer version, or failing that at the site itself. */
export function gapAt(
  walk: Walk,
  site: Site,
  paths: { from?: JsonPath; to?: JsonPath },
  reason: Reason,
  certain = true,
): Gap {
  walk.budget.charge(1 + site.place.length / 16);
  return { ...reason, certain, place: site.place, path: paths[walk.newer] ?? site.path };
}

/** Those of `asked`, keywords of `to`, that are not also among `held`, keywords of `from`. */
export function unmetOpaque(walk: Walk, held: Opaque[], asked: Opaque[]): Opaque[] {
  if (asked.length === 0) return [];
  walk.budget.spend(held.length + asked.length);
  const meanings = new Set(held.map(({ schema }) => walk.from.meaning(schema)));
  return asked.filter(({ schema }) => !meanings.has(walk.to.meaning(schema)));
}

export function doubted(gaps: Gap[]): Gap[] {
  return gaps.map((gap) => (gap.certain ? { ...gap, certain: false } : gap));
}
