import type { Registering } from "../specs/common/policy.js";
import type { Job } from "./job.js";

/** What this run does about the registry. */
export type Intent = { registering: Registering } & ({ action: "write" | "plan" } | { action: "none"; reason: string });

/** Others, such as workflow_run and issue_comment, carry the default branch's ref but often check out a pull request. */
const TRUSTED_EVENTS = ["push", "schedule", "workflow_dispatch"];

export function intentOf({ inputs: { register }, event, head }: Pick<Job, "inputs" | "event" | "head">): Intent {
  if (register === "never") return { action: "none", registering: "later", reason: '"register" is "never"' };
  const isDefaultBranch = event.branch !== undefined && event.branch === event.defaultBranch;
  if (event.isProposal) {
    const registering = register === "always" ? "later" : "on-merge";
    if (isDefaultBranch || register !== "auto") return { action: "plan", registering };
    return { action: "none", registering, reason: "this is not a merge into the default branch" };
  }
  if (register !== "auto") return { action: register === "always" ? "write" : "plan", registering: "now" };

  const none = (reason: string): Intent => ({ action: "none", registering: "on-merge", reason });
  if (!TRUSTED_EVENTS.includes(event.name))
    return none(`"register: auto" does not write on ${event.name}; "always" does`);
  if (!isDefaultBranch) return none("this run is not on the default branch");
  if (head.sha !== event.sha) return none("the checkout is not the commit that started this run");
  return { action: "write", registering: "now" };
}
