import type { JsonDocument } from "../../json/document.js";
import type { Spec } from "../spec.js";

/** A file before anything is known of it: it may not parse, and may be no spec. */
export interface TextSubject {
  document: JsonDocument;
  spec?: Spec;
}
