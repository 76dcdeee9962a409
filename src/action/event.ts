import { context } from "@actions/github";
import { UserError } from "../specs/common/user-error.js";

export interface PullRequest {
  number: number;
  headSha: string;
  baseSha: string;
  fileCount?: number;
}

/** What started the run, as far as specgate cares. */
export interface Event {
  name: string;
  repository: string;
  serverUrl: string;
  sha: string;
  /** The running workflow's file. */
  workflowPath?: string;
  defaultBranch?: string;
  pull?: PullRequest;
  /** A pull request or a merge group: something that is not merged yet. */
  isProposal: boolean;
  /** The branch that a proposal would be merged into, or else the one that the run is on. */
  branch?: string;
  /** The commits between which a merge group or a push changed things. */
  range?: { base: string; head: string };
}

export function readEvent(): Event {
  const { eventName: name, payload, sha, serverUrl } = context;
  const repository = process.env.GITHUB_REPOSITORY;
  if (!repository) throw new UserError('This is the GitHub Action. Elsewhere, run "specgate check".');
  const ownBranch = payload.deleted ? undefined : branchOf(context.ref);
  const event: Event = {
    name,
    repository,
    serverUrl,
    sha,
    workflowPath: /(\.github\/workflows\/[^@]+)@/.exec(process.env.GITHUB_WORKFLOW_REF ?? "")?.[1],
    // A schedule's payload may name no repository, but it runs only on the default branch.
    defaultBranch: payload.repository?.default_branch ?? (name === "schedule" ? ownBranch : undefined),
    isProposal: false,
    branch: ownBranch,
  };
  if (name.startsWith("pull_request")) {
    const { number, head, base, changed_files: fileCount } = payload.pull_request ?? ({} as never);
    if (!head?.sha || !base?.sha) throw new UserError("The event's payload names no pull request.");
    return {
      ...event,
      isProposal: true,
      branch: base.ref,
      pull: { number, headSha: head.sha, baseSha: base.sha, fileCount },
    };
  }
  if (name === "merge_group") {
    const { base_sha: base, head_sha: head, base_ref: ref = "" } = payload.merge_group ?? {};
    if (!base || !head) throw new UserError("The event's payload names no merge group.");
    return { ...event, isProposal: true, branch: branchOf(ref), range: { base, head } };
  }
  const hasBefore = name === "push" && !payload.deleted && /[^0]/.test(payload.before ?? "");
  return hasBefore ? { ...event, range: { base: payload.before, head: sha } } : event;
}

function branchOf(ref: string | undefined): string | undefined {
  return /^refs\/heads\/(.+)$/.exec(ref ?? "")?.[1];
}
