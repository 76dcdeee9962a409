import type { ValidateFunction } from "ajv";
import dialects from "../../generated/dialects.cjs";
import type { JsonObject } from "../../json/value.js";

export interface Dialect {
  name: "2020-12" | "2019-09" | "draft-07";
  /** A validator for the value of each keyword. Subschemas are not its concern. */
  keywords: ReadonlyMap<string, ValidateFunction>;
}

export const TYPES = ["string", "number", "integer", "boolean", "object", "array", "null"];

const DEFAULT: Dialect = { name: "2020-12", keywords: dialects.draft2020 };

const BY_URI = new Map<string, Dialect>([
  ["json-schema.org/draft/2020-12/schema", DEFAULT],
  ["json-schema.org/draft/2019-09/schema", { name: "2019-09", keywords: dialects.draft2019 }],
  ["json-schema.org/draft-07/schema", { name: "draft-07", keywords: dialects.draft07 }],
]);

/** Of no dialect, and not marked as an extension by its first letters. */
export function isUnknownKeyword(key: string): boolean {
  return !dialects.draft2020.has(key) && !dialects.draft07.has(key) && !/^(?:x-|[$_])/i.test(key);
}

/** MCP's default is 2020-12. Undefined is a dialect that specgate cannot check. */
export function dialectOf({ $schema }: JsonObject): Dialect | undefined {
  return typeof $schema === "string" ? BY_URI.get($schema.replace(/^https?:\/\/|#$/g, "")) : DEFAULT;
}
