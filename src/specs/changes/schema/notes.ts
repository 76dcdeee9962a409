import { type JsonValue, valueAt } from "../../../json/value.js";
import { groupBy, sortedUnion } from "../collections.js";
import type { Gap, Site } from "./gap.js";
import type { Keyword } from "./part.js";
import { gapAt, type Reader, type Walk } from "./walk.js";

/** The annotations that differ. They have no direction, so only the walk from the older version looks for them. */
export function noteGaps(walk: Walk, from: Keyword[], to: Keyword[], site: Site): Gap[] {
  if (walk.newer === "from") return [];
  const [older, newer] = [groupBy(from, ({ keyword }) => keyword), groupBy(to, ({ keyword }) => keyword)];
  return sortedUnion(older.keys(), newer.keys()).flatMap((keyword) => {
    const [old, now] = [byPrint(older.get(keyword), walk.from), byPrint(newer.get(keyword), walk.to)];
    const [lost, gained] = [onlyIn(old, now), onlyIn(now, old)];
    if (lost.length === 0 && gained.length === 0) return [];
    return walk.memo.once(
      `note ${[lost, gained].map((notes) => notes.map((note) => walk.memo.idOf(note))).join(" ")}`,
      () => {
        const reason = {
          kind: "note",
          keyword,
          before: contentOf(walk, lost),
          after: contentOf(walk, gained),
        } as const;
        return [gapAt(walk, site, { to: gained[0]?.path }, reason)];
      },
    );
  });
}

function byPrint(notes: Keyword[] = [], reader: Reader): Map<number, Keyword> {
  return new Map(notes.map((note) => [reader.fingerprint(note.schema), note]));
}

function onlyIn(notes: Map<number, Keyword>, others: Map<number, Keyword>): Keyword[] {
  return [...notes].filter(([print]) => !others.has(print)).map(([, note]) => note);
}

/** The branches of a union may each have a text of their own. */
function contentOf(walk: Walk, notes: Keyword[]): JsonValue | undefined {
  const values = notes.map(({ schema, keyword }) => valueAt(schema, [keyword]) ?? null);
  const texts = values.filter((value) => typeof value === "string");
  for (const text of texts) walk.budget.spend(text.length / 16);
  if (values.length <= 1) return values[0];
  return texts.length === values.length ? texts.sort().join("\n") : values;
}
