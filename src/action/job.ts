import type { Workspace } from "../gate/workspace.js";
import { connect, type GitHub } from "../github/client.js";
import { type Commit, findCheckout, readCommit } from "./checkout.js";
import { type Event, readEvent } from "./event.js";
import { type Inputs, readInputs } from "./inputs.js";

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

/** Sends no request, and fails for whatever is wrong with the workflow. */
export async function openJob(): Promise<Job> {
  const inputs = readInputs();
  if (inputs.registry) (await import("./registration.js")).destinationOf(inputs);
  const event = readEvent();
  const workspace = await findCheckout(event);
  workspace.startListing();
  let github: GitHub | undefined;
  return {
    inputs,
    event,
    workspace,
    head: await readCommit(workspace, "HEAD"),
    github() {
      github ??= connect(inputs.githubToken, event.repository);
      return github;
    },
  };
}
