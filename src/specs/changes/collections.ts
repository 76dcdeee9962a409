export interface Pairing<T> {
  pairs: [before: T, after: T][];
  removed: T[];
  added: T[];
}

/** Pairs items that share a key, trying each way to make a key in turn on those that are left. */
export function pairUp<T>(before: T[], after: T[], keyMakers: ((item: T) => unknown)[]): Pairing<T> {
  const pairs: [T, T][] = [];
  const removed = new Set(before);
  const added = new Set(after);
  for (const keyOf of keyMakers) {
    const waiting = groupBy([...added].reverse(), keyOf);
    waiting.delete(undefined);
    for (const item of removed) {
      const partner = waiting.get(keyOf(item))?.pop();
      if (partner === undefined) continue;
      pairs.push([item, partner]);
      removed.delete(item);
      added.delete(partner);
    }
  }
  return { pairs, removed: [...removed], added: [...added] };
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) cached(groups, keyOf(item), () => []).push(item);
  return groups;
}

export function uniqueBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  const unique = new Map<unknown, T>();
  for (const item of items) cached(unique, keyOf(item), () => item);
  return [...unique.values()];
}

export function cached<K, V>(cache: Map<K, V>, key: K, make: () => NoInfer<V>): V {
  let value = cache.get(key);
  if (value === undefined) {
    value = make();
    cache.set(key, value);
  }
  return value;
}

/** The names in any of the lists, sorted, so that the order of a file never shows in a result. */
export function sortedUnion(...lists: Iterable<string>[]): string[] {
  return [...new Set(lists.flatMap((list) => [...list]))].sort();
}

/** As `flatMap`, which is several times slower on the long lists of gaps that pass up through every level. */
export function concatMap<T, U>(items: readonly T[], map: (item: T) => readonly U[]): U[] {
  const all: U[] = [];
  for (const item of items) for (const result of map(item)) all.push(result);
  return all;
}
