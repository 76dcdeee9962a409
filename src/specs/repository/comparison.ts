import type { Change } from "../changes/change.js";
import type { Spec } from "../spec.js";

/** A spec beside its version in the base. There is no `after` for a removed file, and no `before` for an added one. */
export interface Comparison {
  before?: Spec;
  after?: Spec;
  changes: Change[];
}
