import type { JsonPath, JsonValue } from "./value.js";

/** A stretch of text, in UTF-16 code units. A BOM is part of the text, and counts. */
export interface TextRange {
  offset: number;
  length: number;
}

export interface TextEdit extends TextRange {
  text: string;
}

/** A change to a document, told without regard to its formatting. Paths are those of the unedited document. */
export type JsonEdit =
  /** Replaces a value, or adds its key at the end of the parent object. */
  | { op: "set"; path: JsonPath; value: JsonValue }
  /** Removes a key with its value, or an array's item. */
  | { op: "remove"; path: JsonPath }
  /** Renames the key that ends `path`, where it stands. */
  | { op: "rename"; path: JsonPath; to: string }
  /** Turns the value `v` into `{"key": v}`, or with `inArray` into `{"key": [v]}`, keeping its text. */
  | { op: "wrap"; path: JsonPath; key: string; inArray?: boolean }
  /** Replaces the value at `path` with its own descendant at `keep` (a full path), keeping that one's text. */
  | { op: "unwrap"; path: JsonPath; keep: JsonPath }
  /** Deletes a comment or a trailing comma, and the blanks or the line that this leaves empty. */
  | { op: "erase"; range: TextRange };
