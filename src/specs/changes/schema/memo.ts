import { cached } from "../collections.js";
import type { Gap } from "./gap.js";

/**
 * Remembers the gaps of each comparison, so that a shared schema is compared once and its gaps are told once, at the
 * first place that uses it. A comparison that meets itself assumes that it has no gaps: any that it has show further up.
 */
export class Memo {
  readonly #gaps = new Map<string, Gap[] | "open">();
  readonly #keys: string[] = [];
  readonly #ids = new Map<object, number>();
  #assumptions = 0;

  /** A number that stands for an object in a key. */
  idOf(item: object): number {
    return cached(this.#ids, item, () => this.#ids.size);
  }

  once(key: string, compare: () => Gap[]): Gap[] {
    const known = this.#gaps.get(key);
    if (known === "open") this.#assumptions++;
    if (known) return known === "open" ? [] : known;
    this.#gaps.set(key, "open");
    this.#keys.push(key);
    try {
      const gaps = compare();
      this.#gaps.set(key, gaps);
      return gaps;
    } catch (error) {
      this.#gaps.delete(key);
      throw error;
    }
  }

  /** For a comparison whose gaps may be thrown away: what rests on an assumption made in it must not outlive it. */
  tentatively(compare: () => Gap[]): Gap[] {
    const [start, assumptions] = [this.#keys.length, this.#assumptions];
    try {
      return compare();
    } finally {
      if (this.#assumptions > assumptions) for (const key of this.#keys.splice(start)) this.#gaps.delete(key);
    }
  }
}
