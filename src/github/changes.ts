import { type GitHub, send } from "./client.js";
import type { Task } from "./failure.js";
import { readPages } from "./pages.js";

export interface ChangedFile {
  path: string;
  /** Of a renamed file. */
  previousPath?: string;
  status: "added" | "modified" | "removed" | "renamed";
  /** Of the file at the head, where there is one and GitHub gives its id. */
  blobId?: string;
  /** GitHub leaves it out for a binary file and for a large diff. */
  patch?: string;
}

export interface Changes {
  files: ChangedFile[];
  /** False when GitHub cut the list short. */
  complete: boolean;
}

interface DiffEntry {
  filename: string;
  previous_filename?: string;
  status: keyof typeof STATUSES;
  sha: string | null;
  patch?: string;
}

const MAX_PULL_FILES = 3_000;
const MAX_COMPARED_FILES = 300;
const STATUSES = {
  added: "added",
  copied: "added",
  modified: "modified",
  changed: "modified",
  unchanged: "modified",
  removed: "removed",
  renamed: "renamed",
} as const;

/** The pull request as it is now, which is not the event's commit if `headSha` has moved on. */
export async function readPullRequest(
  github: GitHub,
  number: number,
  expectedFileCount?: number,
): Promise<Changes & { headSha: string }> {
  const task: Task = { goal: `read the changes of pull request ${number}`, permission: "pull-requests: read" };
  const [{ data: pull }, entries] = await Promise.all([
    send(github, task, (rest, scope) => rest.pulls.get({ ...scope, pull_number: number })),
    readPages(
      github,
      task,
      (paging) => (rest, scope) => rest.pulls.listFiles({ ...scope, ...paging, pull_number: number }),
      expectedFileCount,
    ),
  ]);
  const complete = entries.length >= pull.changed_files && entries.length < MAX_PULL_FILES;
  return { headSha: pull.head.sha, files: entries.map(toChangedFile), complete };
}

/** What `head` changed since it parted from `base`, as `git diff base...head` has it. */
export async function compareCommits(
  github: GitHub,
  base: string,
  head: string,
): Promise<Changes & { mergeBase: string }> {
  const task: Task = { goal: `compare ${base} with ${head}`, permission: "contents: read" };
  // Paging applies to the commits, which are of no use here. The first page has all the files that GitHub will list.
  const { data } = await send(github, task, (rest, scope) =>
    rest.repos.compareCommitsWithBasehead({ ...scope, basehead: `${base}...${head}`, per_page: 1 }),
  );
  return {
    mergeBase: data.merge_base_commit.sha,
    files: (data.files ?? []).map(toChangedFile),
    complete: data.files !== undefined && data.files.length < MAX_COMPARED_FILES,
  };
}

function toChangedFile(entry: DiffEntry): ChangedFile {
  const status = STATUSES[entry.status];
  return {
    path: entry.filename,
    previousPath: status === "renamed" ? entry.previous_filename : undefined,
    status,
    blobId: status === "removed" ? undefined : (entry.sha ?? undefined),
    patch: entry.patch,
  };
}
