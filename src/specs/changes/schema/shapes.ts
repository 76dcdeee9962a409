import { asObject, isObject, type JsonObject, type JsonPath, type JsonValue } from "../../../json/value.js";
import { abandon, type Budget } from "../budget.js";
import { cached } from "../collections.js";
import { areDisjoint, type Tags } from "./disjoint.js";
import type { Document } from "./document.js";
import {
  isAnnotation,
  type Keyword,
  listsOf,
  type Opaque,
  type Part,
  pick,
  readPart,
  type SchemaNode,
} from "./part.js";
import { acceptsNothing, combine, propertyOf, type Variant } from "./variant.js";

/** A schema with its references followed and its unions multiplied out. A value must suit one of the variants. */
export interface Shape {
  variants: Variant[];
  /** The annotations met on the way, and the opaque keywords, which may hold more. */
  notes: Keyword[];
}

/** No real schema is nearly as deep. A chain of references could otherwise overflow the stack. */
export const MOST_LEVELS = 210;
/** Past this, multiplying unions would use up a budget that the other parameters need. */
const MOST_COMBINATIONS = 256;

/** Reads the shapes of one document, each schema once however many references lead to it. */
export class Shapes {
  readonly #shapes = new Map<JsonValue, Shape>();
  readonly #variants = new Map<string, Variant>();
  readonly #lists = new Map<JsonValue, Part["lists"]>();
  readonly #partIds = new Map<Part, number>();
  readonly #reading = new Set<JsonValue>();
  readonly #document: Document;
  readonly #budget: Budget;

  constructor(document: Document, budget: Budget) {
    this.#document = document;
    this.#budget = budget;
  }

  /** The shape of the values that satisfy all of `nodes`. */
  of(nodes: SchemaNode[]): Shape {
    return this.#all(nodes.map((node) => this.#shapeOf(node)));
  }

  /** The values that a property may have, when its schema or one that it refers to lists them. */
  readonly tags: Tags = (variant, key) => {
    const nodes = propertyOf(variant, key);
    const targets = nodes.flatMap(({ value }) => (isObject(value) && this.#follow(value.$ref)) || []);
    // No union is read for this, since it may be the very one whose branches are being told apart.
    const [first, ...others] = [...nodes, ...targets].flatMap(({ value }) =>
      cached(this.#lists, value, () => listsOf(asObject(value))),
    );
    this.#budget.spend(variant.parts.length + (first?.size ?? 0) * (1 + others.length));
    if (!first || others.length === 0) return first;
    return new Map([...first].filter(([text]) => others.every((list) => list.has(text))));
  };

  #shapeOf({ value, path }: SchemaNode): Shape {
    if (value === true) return this.#all([]);
    if (acceptsNothing(value)) return { variants: [], notes: [] };
    // "string" in place of a schema means that type. Anything else is an invalid one.
    if (!isObject(value)) return this.#read({ type: value }, path);
    return cached(this.#shapes, value, () => {
      if (this.#reading.has(value) || this.#reading.size > MOST_LEVELS) abandon();
      this.#reading.add(value);
      try {
        return this.#read(value, path);
      } finally {
        this.#reading.delete(value);
      }
    });
  }

  #read(schema: JsonObject, path: JsonPath): Shape {
    const keywords = Object.keys(schema);
    this.#budget.spend(keywords.length);
    const unread: Opaque[] = [];
    const giveUpOn = (keyword: string, isInvalid: boolean): Shape[] => {
      if (schema[keyword] !== undefined) unread.push({ ...pick(keyword, schema, path), isInvalid });
      return [];
    };
    const branches = (keyword: string): Shape[] => {
      const list = schema[keyword];
      if (!Array.isArray(list) || list.length === 0) return giveUpOn(keyword, true);
      return list.map((value, index) => this.#shapeOf({ value, path: [...path, keyword, index] }));
    };
    const target = this.#follow(schema.$ref);
    const referred = target ? [this.#shapeOf(target)] : giveUpOn("$ref", isDangling(schema.$ref));
    const [allOf, anyOf, oneOf] = [branches("allOf"), branches("anyOf"), branches("oneOf")];
    const part = readPart(schema, path, unread);
    const notes = [...keywords.filter(isAnnotation).map((key) => pick(key, schema, path)), ...(part?.opaque ?? [])];
    const own: Shape = { variants: [this.#variant(part ? [part] : [])], notes };
    const rest = this.#all([own, ...referred, ...allOf, ...(anyOf.length > 0 ? [this.#any(anyOf)] : [])]);
    if (oneOf.length === 0) return rest;
    const choices = oneOf.map((branch) => this.#all([{ ...rest, notes: [] }, branch]));
    const union = this.#any([{ ...rest, variants: [] }, ...choices]);
    const variants = choices.flatMap((choice) => choice.variants);
    if (areDisjoint(variants, this.tags, this.#budget)) return union;
    // A value that suits two branches is refused, so widening one of them is not enough to be safe.
    const exclusion = readPart({}, path, [{ ...pick("oneOf", schema, path), isInvalid: false }]);
    return this.#all([union, { variants: [this.#variant(exclusion ? [exclusion] : [])], notes: [] }]);
  }

  #follow(ref: JsonValue | undefined): SchemaNode | undefined {
    return typeof ref === "string" ? this.#document.follow(ref) : undefined;
  }

  #all(shapes: Shape[]): Shape {
    if (shapes.length === 1 && shapes[0]) return shapes[0];
    let variants = [this.#variant([])];
    for (const shape of shapes) {
      const [left, right] = [variants.length, shape.variants.length];
      if (left > 1 && right > 1 && left * right > MOST_COMBINATIONS) abandon();
      variants = variants.flatMap((a) => shape.variants.map((b) => this.#variant([...a.parts, ...b.parts])));
    }
    return this.#shape(variants, shapes);
  }

  #any(shapes: Shape[]): Shape {
    for (const { variants } of shapes) this.#budget.spend(variants.length);
    return this.#shape(
      shapes.flatMap((shape) => shape.variants),
      shapes,
    );
  }

  #shape(variants: Variant[], sources: Shape[]): Shape {
    for (const { notes } of sources) this.#budget.spend(notes.length);
    return {
      variants: [...new Set(variants)].filter(({ types }) => types.length > 0),
      notes: [...new Set(sources.flatMap((source) => source.notes))],
    };
  }

  /** The same parts always give the same variant, which is what ends a walk through a recursive schema. */
  #variant(parts: Part[]): Variant {
    this.#budget.spend(1 + parts.length);
    const unique = [...new Set(parts)];
    const id = unique
      .map((part) => cached(this.#partIds, part, () => this.#partIds.size))
      .sort()
      .join("+");
    return cached(this.#variants, id, () => {
      this.#budget.spend(weightOf(unique));
      return combine(id, unique);
    });
  }
}

function isDangling(ref: JsonValue | undefined): boolean {
  return typeof ref !== "string" || ref.startsWith("#/");
}

/** What it costs to combine parts: each listed value is held against every limit. */
function weightOf(parts: Part[]): number {
  let [members, values, tests] = [0, 0, 1];
  for (const { properties, required, limits, lists, opaque } of parts) {
    members += properties.size + required.length + limits.length + opaque.length;
    tests += limits.length + lists.length;
    for (const list of lists) for (const text of list.keys()) values += 1 + text.length / 16;
  }
  return members + (values * tests) / 4;
}
