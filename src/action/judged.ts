import type { CheckRequest } from "../gate/check.js";
import { askGit } from "../gate/git.js";
import { changesSince } from "../gate/git-history.js";
import type { Baseline, FileChange } from "../gate/tree.js";
import { type ChangedFile, compareCommits, readPullRequest } from "../github/changes.js";
import { type CommitTree, commitTree, openRemoteCommit } from "../github/commit-tree.js";
import { type Commit, readCommit } from "./checkout.js";
import type { PullRequest } from "./event.js";
import type { Job } from "./job.js";

/** Which bytes are judged, and against what. */
export interface Judged extends Pick<CheckRequest, "tree" | "trustedTree" | "baseline"> {
  /** The pull request's diff. Absent once its head has moved on, when comments would land on the wrong lines. */
  diff?: ChangedFile[];
}

interface Changes {
  files: FileChange[];
  complete: boolean;
}

export async function whatIsJudged(job: Job): Promise<Judged> {
  const { event, inputs, workspace } = job;
  if (event.pull) return judgePullRequest(job, event.pull);
  if (!event.range || (!event.isProposal && inputs.scope !== "changed")) return { tree: workspace };
  const { base, head } = event.range;
  const [changes, anchor] = await Promise.all([compareCommits(job.github(), base, head), findAnchor(job, [head])]);
  return anchor
    ? inWorkspace(job, anchor, changes, changes.mergeBase)
    : fromGitHub(job, head, changes, changes.mergeBase);
}

async function judgePullRequest(job: Job, { number, headSha, baseSha, fileCount }: PullRequest): Promise<Judged> {
  const { event, head, workspace } = job;
  const github = job.github();
  const isTarget = event.name === "pull_request_target";
  const anchor =
    head.parents[1] === headSha ? head : await findAnchor(job, isTarget ? [headSha] : [event.sha, headSha]);
  // A merge commit is compared with its first parent, so that what the base gained meanwhile is nobody's change.
  const mergedInto = !isTarget && anchor?.parents[1] === headSha ? anchor.parents[0] : undefined;
  const compare = (): ReturnType<typeof compareCommits> => compareCommits(github, baseSha, headSha);
  const [pull, compared, remoteTree] = await Promise.all([
    readPullRequest(github, number, fileCount),
    mergedInto ? undefined : compare().catch(() => undefined),
    isTarget || !anchor ? treeOf(job, headSha) : undefined,
  ]);
  const hasMoved = pull.headSha !== headSha;
  const changes = hasMoved ? (compared ?? (await compare())) : pull;
  const base = mergedInto ?? compared?.mergeBase ?? baseSha;
  const diff = hasMoved ? undefined : pull.files;
  if (anchor && !remoteTree) return { ...(await inWorkspace(job, anchor, changes, base)), diff };
  // Here a fork's config would run with the repository's token, so the checkout's applies, unless that is the fork's.
  const trustedTree = !isTarget ? undefined : anchor ? await treeOf(job, baseSha) : workspace;
  return { ...(await fromGitHub(job, headSha, changes, base, remoteTree)), trustedTree, diff };
}

/** The first of the commits that is checked out, or that an earlier step has committed on top of. */
async function findAnchor({ workspace, head }: Job, shas: string[]): Promise<Commit | undefined> {
  if (shas.includes(head.sha)) return head;
  for (const sha of shas) {
    const isAncestor = (await askGit(workspace.root, "merge-base", "--is-ancestor", sha, "HEAD")) !== undefined;
    if (isAncestor) return readCommit(workspace, sha);
  }
  return undefined;
}

async function inWorkspace(job: Job, anchor: Commit, { files, complete }: Changes, base: string): Promise<Judged> {
  const { workspace } = job;
  const byEarlierSteps = await changesSince(workspace.root, anchor.sha);
  // When the base renamed a file that the pull request edits, the merge holds that edit under a name that no list gives.
  const isAllThere = files.every(
    ({ path, status }) => status === "removed" || workspace.kindOf(path) || !/\.json$/i.test(path),
  );
  const changes = { files: [...byEarlierSteps, ...files], complete: complete && isAllThere };
  return { tree: workspace, baseline: baselineOf(job, changes, base, (paths) => workspace.unseen(paths)) };
}

/** For a checkout that does not hold the change: reading the workspace would check the wrong bytes. */
async function fromGitHub(
  job: Job,
  commit: string,
  changes: Changes,
  base: string,
  known?: CommitTree,
): Promise<Judged> {
  const tree = known ?? (await treeOf(job, commit));
  return { tree, baseline: baselineOf(job, changes, base, async (paths) => new Set(paths.filter(tree.isLink))) };
}

function treeOf({ github, workspace }: Job, commit: string): Promise<CommitTree> {
  return commitTree(github(), commit, (path) => workspace.read(path));
}

function baselineOf({ github }: Job, { files, complete }: Changes, base: string, unseen: Baseline["unseen"]): Baseline {
  return {
    changes: new Map(files.map(({ path, previousPath, status }) => [path, { path, previousPath, status }])),
    isComplete: complete,
    unseen,
    open: (paths) => openRemoteCommit(github(), base, paths),
  };
}
