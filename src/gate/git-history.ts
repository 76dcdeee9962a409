import { MAX_FILE_BYTES } from "../json/limits.js";
import { UserError } from "../specs/common/user-error.js";
import { quote } from "../specs/common/words.js";
import { askGit, gitBytes, gitRecords } from "./git.js";
import type { Baseline, Content, FileChange, Reader } from "./tree.js";
import type { Workspace } from "./workspace.js";

const STATUSES: Record<string, FileChange["status"]> = { A: "added", C: "added", D: "removed", R: "renamed" };

/** What the working tree changes since it parted from `ref`. */
export async function baselineAt(workspace: Workspace, ref: string): Promise<Baseline> {
  const { root } = workspace;
  if (!workspace.isRepository) throw new UserError("--base needs a git repository, and this folder is in none.");
  // The listing fails when git itself does, which is then not blamed on the ref.
  const [untracked, base] = await Promise.all([
    workspace.untracked(),
    askGit(root, "merge-base", "--end-of-options", ref, "HEAD"),
  ]);
  if (!base) {
    throw new UserError(
      `There is no merge base of ${quote(ref)} and HEAD. Check the name, and in a shallow clone fetch that branch with its history.`,
    );
  }
  const changes = await changesSince(root, base);
  const added = untracked.map((path): FileChange => ({ path, status: "added" }));
  return {
    changes: new Map([...changes, ...added].map((change) => [change.path, change])),
    isComplete: true,
    unseen: (paths) => workspace.unseen(paths),
    open: (paths) => openCommit(root, base, paths),
  };
}

/** How the working tree differs from a commit, in the files that git tracks. */
export async function changesSince(root: string, commit: string, ...pathspecs: string[]): Promise<FileChange[]> {
  const records = await gitRecords(
    root,
    "diff",
    "--name-status",
    "-z",
    "-M",
    "--no-ext-diff",
    commit,
    "--",
    ...pathspecs,
  );
  const changes: FileChange[] = [];
  for (let at = 0; at < records.length; ) {
    const letter = records[at++]?.[0] ?? "";
    const previousPath = letter === "R" || letter === "C" ? records[at++] : undefined;
    changes.push({ path: records[at++] ?? "", previousPath, status: STATUSES[letter] ?? "modified" });
  }
  return changes;
}

/** Reads many files of a commit with two calls: one for their sizes, so that no huge one is loaded, and one for bytes. */
export async function openCommit(root: string, commit: string, paths: readonly string[]): Promise<Reader> {
  const contents = new Map<string, Content>();
  const askable = paths.filter((path) => !/[\r\n]/.test(path));
  const names = (wanted: string[]): string => wanted.map((path) => `${commit}:${path}\n`).join("");
  const headers = askable.length > 0 ? await gitBytes(root, ["cat-file", "--batch-check"], names(askable)) : "";
  const sizes = new Map<string, number>();
  for (const [index, header] of headers.toString().split("\n").entries()) {
    const [, size] = /^[\da-f]+ blob (\d+)$/.exec(header) ?? [];
    const path = askable[index];
    if (size === undefined || path === undefined) continue;
    if (Number(size) > MAX_FILE_BYTES) contents.set(path, "too-large");
    else sizes.set(path, Number(size));
  }
  const output = sizes.size > 0 ? await gitBytes(root, ["cat-file", "--batch"], names([...sizes.keys()])) : Buffer.of();
  let offset = 0;
  for (const [path, size] of sizes) {
    const start = output.indexOf("\n", offset) + 1;
    contents.set(path, output.subarray(start, start + size));
    offset = start + size + 1;
  }
  return (path) => contents.get(path) ?? "missing";
}

/** Every path of a commit. A sparse checkout hides none of them. */
export async function pathsOfCommit(root: string, commit: string): Promise<Set<string>> {
  return new Set(await gitRecords(root, "ls-tree", "-r", "-z", "--name-only", commit));
}
