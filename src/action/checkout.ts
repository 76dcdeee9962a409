import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { askGit, gitBytes } from "../gate/git.js";
import { Workspace } from "../gate/workspace.js";
import { UserError } from "../specs/common/user-error.js";

export interface Commit {
  sha: string;
  parents: string[];
}

/** The workspace itself or, for a checkout with `path`, the clone of this repository inside it. */
export async function findCheckout(repository: string): Promise<Workspace> {
  const folder = process.env.GITHUB_WORKSPACE ?? process.cwd();
  // In a container job the files belong to another user, and actions/checkout trusts them only for its own step.
  process.env.GIT_CONFIG_PARAMETERS = `${process.env.GIT_CONFIG_PARAMETERS ?? ""} 'safe.directory=*'`.trim();
  if (existsSync(join(folder, ".git"))) return new Workspace(folder);

  const { globSync } = await import("tinyglobby");
  const clones = globSync("**/.git/HEAD", {
    cwd: folder,
    dot: true,
    deep: 5,
    absolute: true,
    ignore: ["**/node_modules/**"],
  })
    .map((head) => dirname(dirname(head)))
    .sort();
  const origins = await Promise.all(clones.map((clone) => askGit(clone, "config", "--get", "remote.origin.url")));
  const isOurs = (origin = ""): boolean =>
    origin
      .replace(/\.git$/, "")
      .toLowerCase()
      .endsWith(repository.toLowerCase());
  const ours = clones.filter((_, index) => isOurs(origins[index]));
  const [clone] =
    ours.length > 0 ? ours : clones.length === 1 && !/^(https?:|git@|ssh:)/.test(origins[0] ?? "") ? clones : [];
  if (clone) return new Workspace(clone);
  throw new UserError(
    'There is no git checkout of this repository. Add "- uses: actions/checkout@v7" before this step.',
  );
}

/** The commit's own record names its parents even in a clone of depth 1, where they are absent. */
export async function readCommit({ root }: Workspace, name: string): Promise<Commit> {
  const [header = ""] = (await gitBytes(root, ["cat-file", "--batch"], `${name}\n`)).toString().split("\n\n");
  const [, sha] = /^([\da-f]+) commit /.exec(header) ?? [];
  if (!sha) throw new UserError('The checkout holds no commit. Add "- uses: actions/checkout@v7" before this step.');
  return { sha, parents: Array.from(header.matchAll(/^parent ([\da-f]+)$/gm), ([, parent = ""]) => parent) };
}
