import type { CheckRequest } from "../gate/check.js";
import type { Baseline, FileChange, FileTree } from "../gate/tree.js";
import { type ChangedFile, type Changes, compareCommits, readPullRequest } from "../github/changes.js";
import { openRemoteCommit } from "../github/commit-tree.js";
import { asGitHubError, type GitHubError, unlessGone } from "../github/failure.js";
import type { PullRequest } from "./event.js";
import type { Job } from "./job.js";
import { log } from "./log.js";
import { findInCheckout, inWorkspace, onGitHub, type Source } from "./source.js";

/** Which bytes are judged, and against what. */
export interface Judged extends Pick<CheckRequest, "tree" | "trustedTree" | "baseline"> {
  /** The pull request's diff. Absent once its head has moved on, when comments would land on the wrong lines. */
  diff?: ChangedFile[];
}

/** The commit that a change is compared with, or why that is not known. */
type Base = string | GitHubError;

export async function whatIsJudged(job: Job): Promise<Judged> {
  const { event, inputs, workspace } = job;
  if (event.pull) return forPullRequest(job, event.pull);
  if (event.range && (event.isProposal || inputs.scope === "changed")) return forRange(job, event.range);
  return { tree: workspace };
}

async function forRange(job: Job, { base, head }: { base: string; head: string }): Promise<Judged> {
  const checkedOut = await findInCheckout(job, [head]);
  const comparison = compareCommits(job.github(), base, head);
  const [changes, source] = await Promise.all([
    job.event.isProposal ? comparison : unlessGone(comparison),
    checkedOut ? inWorkspace(job, checkedOut) : onGitHub(job, head),
  ]);
  if (!changes) log("GitHub cannot compare this push with the commit before it, so every spec is checked.");
  return { tree: source.tree, baseline: changes && baselineOf(job, source, changes, changes.mergeBase) };
}

async function forPullRequest(job: Job, { number, headSha, baseSha, fileCount }: PullRequest): Promise<Judged> {
  const { event, head } = job;
  const github = job.github();
  const isTarget = event.name === "pull_request_target";
  const wanted = head.parents[1] === headSha ? [head.sha] : [event.sha, headSha];
  const checkedOut = isTarget ? undefined : await findInCheckout(job, wanted);
  // A merge commit is compared with its first parent, so that what the base gained meanwhile is nobody's change.
  const mergedInto = checkedOut?.parents[1] === headSha ? checkedOut.parents[0] : undefined;
  const [from, to] = checkedOut && mergedInto ? [mergedInto, checkedOut.sha] : [baseSha, headSha];

  const [pull, base, source, trustedTree] = await Promise.all([
    readPullRequest(github, number, fileCount),
    mergedInto ?? compareCommits(github, from, to).then(({ mergeBase }) => mergeBase, asGitHubError),
    checkedOut ? inWorkspace(job, checkedOut) : onGitHub(job, headSha),
    isTarget ? trustedTreeOf(job, baseSha) : undefined,
  ]);
  // The list is of the newest head, and under its names: the base may have renamed a file that the pull request edits.
  const diff = pull.headSha === headSha ? pull.files : undefined;
  const isListTrue = diff?.every(({ path, status }) => status === "removed" || source.tree.kindOf(path));
  const changes = isListTrue ? pull : await compareCommits(github, from, to);
  return { tree: source.tree, trustedTree, baseline: baselineOf(job, source, changes, base), diff };
}

/** A fork's config must not run with the repository's token, and any checkout but the default one may be the fork's. */
async function trustedTreeOf(job: Job, baseSha: string): Promise<FileTree> {
  return job.head.sha === job.event.sha ? job.workspace : (await onGitHub(job, baseSha)).tree;
}

function baselineOf({ github }: Job, { tree, edits, unseen }: Source, changes: Changes, base: Base): Baseline {
  const entries = [...edits, ...changes.files].map(({ path, previousPath, status }): [string, FileChange] => {
    const isBuiltInstead = status === "removed" && tree.kindOf(path) === "file";
    return [path, { path, previousPath, status: isBuiltInstead ? "modified" : status }];
  });
  return {
    changes: new Map(entries),
    isComplete: changes.complete,
    unseen,
    open: (paths) => (typeof base === "string" ? openRemoteCommit(github(), base, paths) : Promise.reject(base)),
  };
}
