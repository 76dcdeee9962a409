import type { JsonObject, JsonPath } from "../../json/value.js";
import { canonical } from "../common/canonical.js";
import { groupBy, pairUp } from "./collections.js";
import type { Difference, Differences } from "./difference.js";

/** A skill or a tool. */
interface Entry {
  path: JsonPath;
  json: JsonObject;
  name?: string;
  description?: string;
}

interface Entries<T> {
  owner: "skill" | "tool";
  before: T[];
  after: T[];
  /** Where the newer list lies: a removed entry has no place of its own. */
  listPath: JsonPath;
  idOf: (entry: T) => string | undefined;
  compare: (before: T, after: T) => Difference[];
}

export function entryDifferences<T extends Entry>(entries: Entries<T>): Differences[] {
  const { owner, before, after, listPath, idOf, compare } = entries;
  const [oldIds, newIds] = [groupBy(before, idOf), groupBy(after, idOf)];
  const isClear = (id: string | undefined): boolean =>
    Boolean(id) && (oldIds.get(id)?.length ?? 0) <= 1 && (newIds.get(id)?.length ?? 0) <= 1;
  // Only an invalid file has missing or repeated ids. There the content tells which entry is which.
  const { pairs, removed, added } = pairUp(before, after, [
    (entry) => (isClear(idOf(entry)) ? `id ${idOf(entry)}` : canonical(entry.json)),
    (entry) => JSON.stringify([idOf(entry), entry.name, entry.description]),
    (entry) => idOf(entry) || undefined,
  ]);
  const about = (entry: T, status: "added" | "removed" | "changed", list: Difference[]): Differences => ({
    owner,
    subject: { name: idOf(entry) ?? entry.name ?? "", status },
    list,
  });
  return [
    ...removed.map((entry) => {
      const isNamed = Boolean(idOf(entry));
      if (isNamed && !newIds.has(idOf(entry))) return about(entry, "removed", [{ kind: "removed", path: listPath }]);
      const gone: Difference = { kind: "unusable-removed", wasRepeated: isNamed, path: listPath };
      return about(entry, isNamed ? "changed" : "removed", [gone]);
    }),
    ...pairs.map(([old, now]) => about(now, "changed", compare(old, now))),
    ...added.map((entry) => about(entry, "added", [{ kind: "added", path: entry.path }])),
  ];
}
