import type { ValidateFunction } from "ajv";
import dialects from "../../generated/dialects.cjs";
import type { JsonObject } from "../../json/value.js";

export interface Dialect {
  name: "2020-12" | "2019-09" | "draft-07";
  /** A validator for the value of each keyword. Subschemas are not its concern. */
  keywords: ReadonlyMap<string, ValidateFunction>;
}

const DEFAULT: Dialect = { name: "2020-12", keywords: dialects.draft2020 };

const BY_URI = new Map<string, Dialect>([
  ["json-schema.org/draft/2020-12/schema", DEFAULT],
  ["json-schema.org/draft/2019-09/schema", { name: "2019-09", keywords: dialects.draft2019 }],
  ["json-schema.org/draft-07/schema", { name: "draft-07", keywords: dialects.draft07 }],
]);

/** MCP's default is 2020-12. Undefined is a dialect that specgate cannot check. */
export function dialectOf({ $schema }: JsonObject): Dialect | undefined {
  return typeof $schema === "string" ? BY_URI.get($schema.replace(/^https?:\/\/|#$/g, "")) : DEFAULT;
}
