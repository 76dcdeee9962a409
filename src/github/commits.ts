import { quote } from "../specs/common/words.js";
import { type GitHub, send } from "./client.js";
import type { Task } from "./failure.js";

export interface Tree {
  entries: { path: string; blobId: string; isSymlink: boolean; size: number }[];
  /** False when GitHub cut the list short, which it does at 100,000 entries or 7 MB. */
  complete: boolean;
}

const SYMLINK_MODE = "120000";

export async function readBranchTip(github: GitHub, branch: string): Promise<string> {
  const task: Task = { goal: `read the branch ${quote(branch)}`, permission: "contents: read" };
  const { data } = await send(github, task, (rest, scope) => rest.git.getRef({ ...scope, ref: `heads/${branch}` }));
  return data.object.sha;
}

/** Every file of a commit. Folders and submodules are left out. */
export async function listTree(github: GitHub, commit: string): Promise<Tree> {
  const task: Task = { goal: `list the files of commit ${commit}`, permission: "contents: read" };
  const { data } = await send(github, task, (rest, scope) =>
    rest.git.getTree({ ...scope, tree_sha: commit, recursive: "1" }),
  );
  const entries = data.tree
    .filter(({ type }) => type === "blob")
    .map(({ path, sha, mode, size = 0 }) => ({ path, blobId: sha, isSymlink: mode === SYMLINK_MODE, size }));
  return { entries, complete: !data.truncated };
}
