import type { JsonPath, JsonValue } from "../../json/value.js";
import type { Hints } from "../mcp/tool-list.js";
import type { Way } from "./card/credential.js";
import type { Endpoint, EndpointField } from "./card/endpoints.js";
import type { Change } from "./change.js";
import type { SchemaDifference } from "./schema/gap.js";

/** What differs between two versions, as data: neither judged nor worded. */
export type Difference = { path: JsonPath } & (
  | { kind: "added" | "removed" | `${Side}-schema-removed` | "output-schema-added" }
  /** An entry that no caller could address: it had no name, or the name of another. */
  | { kind: "unusable-removed"; wasRepeated: boolean }
  | { kind: "too-complex"; what: "modes" | "authentication" }
  | Detail
  | { kind: "hint"; hint: keyof Hints; after: Hints }
  | { kind: "task-support"; before: string; after: string }
  | { kind: "input-schema-added"; demanding: boolean }
  | SchemaDifference
  | { kind: "endpoint-added" | "endpoint-removed" | "unusable-endpoint-removed"; endpoint: Endpoint }
  | { kind: "endpoint-changed" | "endpoint-repaired"; fields: EndpointField[]; before: Endpoint; after: Endpoint }
  | { kind: "capability"; name: string; on: boolean }
  | { kind: "extension"; uri: string; before: ExtensionUse; after: ExtensionUse }
  | { kind: "modes-added" | "modes-removed" | "unused-modes-removed"; side: Side; modes: string[] }
  | { kind: "access-required" | "access-opened" | "access-added" | "scheme-added" | "scheme-removed"; ways: Way[] }
  | { kind: "access-lost"; ways: Way[]; left: Way[] }
);

export type Side = "input" | "output";
export type ExtensionUse = "absent" | "optional" | "required";

/** A field that does not decide whether a call works. */
export interface Detail {
  kind: "detail";
  /** Such as "version" or "provider.url". */
  field: string;
  isDescription: boolean;
  before?: JsonValue;
  after?: JsonValue;
}

/** The differences of one agent, skill or tool. */
export interface Differences {
  owner: "agent" | "skill" | "tool";
  subject?: Change["subject"];
  list: Difference[];
}
