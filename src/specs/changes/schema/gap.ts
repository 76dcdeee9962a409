import type { JsonPath, JsonValue } from "../../../json/value.js";
import type { Side } from "../difference.js";
import type { Limit } from "./limits.js";
import type { ValueType } from "./part.js";

/** Where two schemas are being compared. */
export interface Site {
  /** Among the values, such as "filter.labels[]". Empty at the root. */
  place: string;
  /** In the newer file. */
  path: JsonPath;
}

/** One reason why a value that the schema `from` accepts may not suit the schema `to`. */
export type Gap = Site & Reason & { certain: boolean };

export type Reason =
  | { kind: "type"; from: ValueType[]; to: ValueType[] }
  /** `to` refuses these values, or does not provably accept them. */
  | { kind: "values"; values: JsonValue[] }
  /** `to` lists its values and `from` does not. */
  | { kind: "listed"; values: JsonValue[] }
  | { kind: "limit"; from?: Limit; to: Limit }
  | { kind: "required"; key: string; declaredByFrom: boolean }
  /** `from` declares the key and `to` does not. */
  | { kind: "undeclared"; key: string }
  | { kind: "closed" }
  /** `to` is a union: none of its forms is like this one, or several are and none holds all of it. */
  | { kind: "form"; tag?: { key: string; values: JsonValue[] } }
  | { kind: "required-choice"; keys: string[] }
  /** A keyword that is only compared for being the same. */
  | { kind: "opaque"; keyword: string; inBoth: boolean; isInvalid: boolean }
  | { kind: "too-complex" }
  /** No gap in the values, but found on the same walk: a keyword that validates nothing differs. */
  | { kind: "note"; keyword: string; before?: JsonValue; after?: JsonValue };

/** A gap from the older schema to the newer makes it narrower, and one the other way makes it wider. */
export interface SchemaDifference {
  kind: "schema";
  side: Side;
  direction: "narrower" | "wider";
  gap: Gap;
  path: JsonPath;
}
