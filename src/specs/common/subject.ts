import type { JsonDocument } from "../../json/document.js";
import type { Spec } from "../spec.js";
import type { Endpoint } from "./endpoint.js";
import type { Fault } from "./faults.js";
import type { Payload } from "./payload.js";
import type { FilledString } from "./placeholders.js";
import type { Policy } from "./policy.js";

/** Paths are relative to the repository's root. */
export interface SpecFile {
  path: string;
  /** What its name says that it is. */
  namedAs?: Spec["kind"];
  /** Whether the repository holds another file. */
  exists(path: string): boolean;
}

/** What rules look at: one spec, and the facts about it that several of them need. */
export interface Subject<S extends Spec = Spec> {
  file: SpecFile;
  document: JsonDocument;
  policy: Policy;
  /** With variables filled. */
  spec: S;
  filled: FilledString[];
  /** As the document's `strings`, and what filling made of them. */
  strings: string;
  payload: Payload;
  faults: Fault[];
  endpoints: Endpoint[];
}
