import type { Client, Severity } from "./rule.js";

export type Profile = "google" | "spec";

/** Agent Registry's limit on a payload, as we read its "10 KB". */
export const REGISTRY_MAX_BYTES = 10_240;

/** Everything that the user has said about how to judge one file. */
export interface Policy {
  profile: Profile;
  /** Absent when nothing limits the payload. */
  maxBytes?: number;
  clients: readonly Client[];
  severities: ReadonlyMap<string, Severity | "off">;
  vars: ReadonlyMap<string, string>;
  trim: boolean;
  /** In place of the usual limit. */
  findingsPerRule?: number;
  /** The config's `id` and `url`, as written. */
  id?: string;
  url?: string;
  /** Present when the file is meant for a destination. */
  registering?: Registering;
  /** Whether that destination is Agent Registry. */
  isForGoogle?: boolean;
}

/**
 * When the file is sent, which decides what an unfilled placeholder means.
 * - `now`: by this run, so it needs a value.
 * - `on-merge`: with the same inputs, so it must at least be named. A fork sees no values.
 * - `later`: by a job that follows a deploy, and has values of its own.
 */
export type Registering = "now" | "on-merge" | "later";
