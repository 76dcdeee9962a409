import { askGit } from "../gate/git.js";
import { changesSince } from "../gate/git-history.js";
import type { Baseline, FileChange, FileTree } from "../gate/tree.js";
import { commitTree } from "../github/commit-tree.js";
import { type Commit, readCommit } from "./checkout.js";
import type { Job } from "./job.js";

/** Where the files of a commit are read. */
export interface Source {
  tree: FileTree;
  /** What earlier steps have done to the commit's files. */
  edits: FileChange[];
  unseen: Baseline["unseen"];
}

/** The first of the commits that is checked out, or that an earlier step has committed on top of. */
export async function findInCheckout({ workspace, head }: Job, shas: string[]): Promise<Commit | undefined> {
  if (shas.includes(head.sha)) return head;
  for (const sha of shas) {
    const isAncestor = (await askGit(workspace.root, "merge-base", "--is-ancestor", sha, "HEAD")) !== undefined;
    if (isAncestor) return readCommit(workspace, sha);
  }
  return undefined;
}

export async function inWorkspace({ workspace }: Job, { sha }: Commit): Promise<Source> {
  const edits = await changesSince(workspace.root, sha);
  return { tree: workspace, edits, unseen: (paths) => workspace.unseen(paths) };
}

/** For a checkout that does not hold the commit: reading the workspace would check the wrong bytes. */
export async function onGitHub({ github, workspace }: Job, sha: string): Promise<Source> {
  const tree = await commitTree(github(), sha, (path) => workspace.read(path));
  return { tree, edits: [], unseen: async (paths) => new Set(paths.filter(tree.isLink)) };
}
