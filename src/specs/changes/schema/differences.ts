import { asObject } from "../../../json/value.js";
import { Budget } from "../budget.js";

import { groupBy, uniqueBy } from "../collections.js";
import type { Side } from "../difference.js";
import { isEqual } from "../equality.js";
import { Document } from "./document.js";
import { Fingerprints, type Version } from "./fingerprints.js";
import type { Gap, SchemaDifference } from "./gap.js";
import { startWalk } from "./inclusion.js";
import { traitsOf } from "./limits.js";
import type { SchemaNode } from "./part.js";
import { Shapes } from "./shapes.js";
import type { Reader } from "./walk.js";

/** Looks for gaps in both directions, and keeps one difference for each cause. */
export function schemaDifferences(before: SchemaNode, after: SchemaNode, side: Side): SchemaDifference[] {
  if (isEqual(before.value, after.value)) return [];
  const documents = { before: new Document(before), after: new Document(after) };
  const budget = new Budget([before.value, after.value]);
  const fingerprints = new Fingerprints(documents, true);
  if (fingerprints.of(before.value, "before") === fingerprints.of(after.value, "after")) return [];
  let meanings: Fingerprints | undefined;
  const readerOf = (version: Version): Reader => ({
    shapes: new Shapes(documents[version], budget),
    fingerprint: (schema) => fingerprints.of(schema, version),
    meaning(schema) {
      meanings ??= new Fingerprints(documents, false);
      return meanings.of(schema, version);
    },
  });
  const readers = { before: readerOf("before"), after: readerOf("after") };
  // Arguments are an object, even when the schema forgets to say so.
  const rootOf = (version: Version): SchemaNode[] => {
    const { root } = documents[version];
    const saysSo = side === "output" || asObject(root.value).type === "object";
    return saysSo ? [root] : [{ value: { type: "object" }, path: root.path }, root];
  };
  const find = (direction: SchemaDifference["direction"]): SchemaDifference[] => {
    const [from, to] = direction === "narrower" ? (["before", "after"] as const) : (["after", "before"] as const);
    const walk = startWalk({ from: readers[from], to: readers[to], newer: to === "after" ? "to" : "from", budget });
    const gaps = walk.descend(rootOf(from), rootOf(to), { place: "", path: after.path });
    return gaps.map((gap) => ({ kind: "schema", side, direction, gap, path: gap.path }));
  };
  // The direction that can hurt callers goes first: it gets the budget, and it is the one that speaks for a cause.
  const directions = side === "input" ? (["narrower", "wider"] as const) : (["wider", "narrower"] as const);
  const found = directions.flatMap(find);
  return [...groupBy(found, causeOf).values()].flatMap((group) => {
    const gaps = group.filter(({ gap }) => gap.kind !== "note");
    const leading = gaps.filter(({ direction }) => direction === gaps[0]?.direction);
    const surestFirst = leading.toSorted((a, b) => Number(b.gap.certain) - Number(a.gap.certain));
    return gaps.length > 0 ? uniqueBy(surestFirst, ({ gap }) => gap.kind.replace("listed", "type")) : group.slice(0, 1);
  });
}

/** One edit can show as several gaps: in both directions, on several types, or in several variants. */
function causeOf({ gap, direction }: SchemaDifference): string {
  return gap.kind === "too-complex" ? gap.kind : JSON.stringify([gap.place, ...aspectOf(gap, direction)]);
}

function aspectOf(gap: Gap, direction: string): unknown[] {
  switch (gap.kind) {
    case "type":
    case "listed":
      return ["type"];
    case "limit":
      return ["keyword", traitsOf(gap.to).family];
    case "opaque":
      return ["keyword", gap.keyword];
    case "note":
      // Each branch of a union may have a description of its own.
      return gap.keyword === "description" ? [gap.keyword, gap.before, gap.after] : ["keyword", gap.keyword];
    case "required":
    case "undeclared":
      return ["key", gap.key];
    case "values":
      return [gap.kind, direction, gap.values];
    case "form":
      return gap.tag ? [gap.kind, direction, gap.tag] : [gap.kind];
    default:
      return [gap.kind];
  }
}
