import type { Workspace } from "../gate/workspace.js";
import type { GitHub } from "../github/client.js";
import type { Commit } from "./checkout.js";
import type { Event } from "./event.js";
import type { Inputs } from "./inputs.js";

/** What every part of a run works from. */
export interface Job {
  inputs: Inputs;
  event: Event;
  workspace: Workspace;
  /** What is checked out. */
  head: Commit;
  /** Connects on first use: a plain check of a push needs no token. */
  github(): GitHub;
}
