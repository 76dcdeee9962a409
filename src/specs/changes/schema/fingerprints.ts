import { isObject, type JsonObject, type JsonValue } from "../../../json/value.js";
import { canonical } from "../../common/canonical.js";
import { cached } from "../collections.js";
import { canonicalSet } from "../equality.js";
import { type Document, REFERENCES, refsIn } from "./document.js";
import { isAnnotation } from "./part.js";

export type Version = "before" | "after";

const ANCHORS = new Set(["$id", "$anchor", "$dynamicAnchor", "$recursiveAnchor"]);
const SETS_OF_VALUES = new Set(["type", "enum", "required", "examples"]);
const SETS_OF_SCHEMAS = new Set(["allOf", "anyOf", "oneOf"]);
const MAPS_OF_SCHEMAS = new Set([
  ...["properties", "patternProperties", "$defs", "definitions"],
  ...["dependencies", "dependentRequired", "dependentSchemas"],
]);

/**
 * Numbers the subschemas of two versions. Two get the same number only when they, and all that they refer to, are
 * equal but for order (and, unless `keepsAnnotations`, but for annotations).
 */
export class Fingerprints {
  readonly #numbers = new Map<string, number>();
  readonly #known = { before: new Map<JsonValue, number>(), after: new Map<JsonValue, number>() };
  readonly #keepsAnnotations: boolean;
  readonly #changedRefs: Set<unknown> = new Set();

  constructor(documents: Record<Version, Document>, keepsAnnotations: boolean) {
    this.#keepsAnnotations = keepsAnnotations;
    this.#changedRefs = this.#findChangedRefs(documents);
    // The numbers so far took every reference at its word.
    if (this.#changedRefs.size > 0) for (const known of Object.values(this.#known)) known.clear();
  }

  of(schema: JsonValue, version: Version): number {
    return cached(this.#known[version], schema, () => {
      const text = isObject(schema) ? this.#spell(schema, version) : canonicalSet(schema);
      return cached(this.#numbers, text, () => this.#numbers.size);
    });
  }

  #spell(schema: JsonObject, version: Version): string {
    let text = "schema";
    for (const keyword of Object.keys(schema).sort()) {
      if (!this.#keepsAnnotations && isAnnotation(keyword) && !ANCHORS.has(keyword)) continue;
      text += `${keyword.length}:${keyword}${this.#spellValue(keyword, schema[keyword] ?? null, version)};`;
    }
    return text;
  }

  #spellValue(keyword: string, value: JsonValue, version: Version): string {
    if (REFERENCES.has(keyword)) return canonical(value) + (this.#changedRefs.has(value) ? version : "");
    if (typeof value !== "object" || keyword === "const") return canonical(value);
    if (SETS_OF_VALUES.has(keyword)) return canonicalSet(value);
    if (isAnnotation(keyword)) return canonical(value);
    if (Array.isArray(value)) {
      const items = value.map((item) => this.of(item, version));
      return `[${SETS_OF_SCHEMAS.has(keyword) ? items.sort() : items}]`;
    }
    if (value === null || !MAPS_OF_SCHEMAS.has(keyword)) return `#${this.of(value, version)}`;
    const keys = Object.keys(value).sort();
    return `{${keys.map((key) => `${key.length}:${key}#${this.of(value[key] ?? null, version)}`)}}`;
  }

  /** The references whose target differs, or leads to one that does. One that cannot be followed may lead anywhere. */
  #findChangedRefs({ before, after }: Record<Version, Document>): Set<unknown> {
    const changed = new Set<unknown>();
    const dependents = new Map<unknown, unknown[]>();
    const targets = new Set<JsonValue>();
    for (const ref of before.refs) {
      const [old, now] = [(before.follow(ref) ?? before.root).value, (after.follow(ref) ?? after.root).value];
      if (this.of(old, "before") !== this.of(now, "after")) changed.add(ref);
      cached(dependents, old, () => []).push(ref);
      targets.add(old);
    }
    if (changed.size === 0) return changed;
    for (const target of targets) for (const ref of refsIn(target)) cached(dependents, ref, () => []).push(target);
    // Iterating a set also visits what is added on the way.
    for (const item of changed) for (const dependent of dependents.get(item) ?? []) changed.add(dependent);
    return changed;
  }
}
