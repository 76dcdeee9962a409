import { isUtf8 } from "node:buffer";
import { type ParsedJson, parseJson } from "./parse.js";

export interface JsonDocument extends ParsedJson {
  /** With its BOM, so that an edited text can be written back as it was. */
  text: string;
  savedBytes: number;
}

export function readDocument(bytes: Buffer): JsonDocument {
  const text = bytes.toString("utf8");
  // UTF-16 without a BOM is valid UTF-8 as long as it holds only ASCII. Its NULs give it away.
  const parsed: ParsedJson =
    isUtf8(bytes) && !text.slice(0, 2).includes("\0")
      ? parseJson(text)
      : {
          strings: "",
          flaws: [{ kind: "not-utf8", range: { offset: Math.max(0, text.indexOf("\ufffd")), length: 1 } }],
        };
  return { text, savedBytes: bytes.length, ...parsed };
}
