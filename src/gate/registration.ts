import type { JsonObject } from "../json/value.js";

/** One service's worth of a repository: a spec that passed the check, as it would be sent. */
export interface Registration {
  /** Relative to the repository's root, with forward slashes. */
  path: string;
  /** Other files with the very same payload. They are the same service. */
  copies: string[];
  kind: "agent-card" | "toolspec";
  /** From the config. Absent, the destination's own scheme decides. */
  id?: string;
  /** A card's name. A tool list has none. */
  name?: string;
  description?: string;
  /** A card's distinct endpoints, the preferred one first, or the config's `url` of a tool list. Never empty. */
  urls: string[];
  /** The payload: variables filled, `trim` applied. */
  content: JsonObject;
}
