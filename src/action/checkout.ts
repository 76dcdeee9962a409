import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { askGit, gitBytes } from "../gate/git.js";
import { Workspace } from "../gate/workspace.js";
import { UserError } from "../specs/common/user-error.js";
import type { Event } from "./event.js";

const ADD_CHECKOUT = 'Add "- uses: actions/checkout@v7" before this step.';

export interface Commit {
  sha: string;
  parents: string[];
}

/** The workspace itself or, for a checkout with `path`, the clone of this repository inside it. */
export async function findCheckout(event: Event): Promise<Workspace> {
  const folder = process.env.GITHUB_WORKSPACE ?? process.cwd();
  // In a container job the files belong to another user, and actions/checkout trusts them only for its own step.
  process.env.GIT_CONFIG_PARAMETERS = `${process.env.GIT_CONFIG_PARAMETERS ?? ""} 'safe.directory=*'`.trim();
  const root = existsSync(join(folder, ".git")) ? folder : await findClone(folder, event);
  if (root) return new Workspace(root);
  throw new UserError(
    `There is no git checkout of this repository. ${ADD_CHECKOUT} In a container, install git before that.`,
  );
}

/** The clone that is at the run's commit, or else the first that came from this repository. */
async function findClone(folder: string, { sha, repository }: Event): Promise<string | undefined> {
  const { globSync } = await import("tinyglobby");
  const search = { cwd: folder, dot: true, deep: 5, absolute: true, ignore: ["**/node_modules/**"] };
  const roots = globSync("**/.git/HEAD", search).map((head) => dirname(dirname(head)));
  const clones = await Promise.all(
    roots.sort().map(async (root) => {
      const origin = (await askGit(root, "config", "--get", "remote.origin.url")) ?? "";
      const name = origin
        .replace(/\.git$/, "")
        .split(/[/:]/)
        .slice(-2)
        .join("/");
      return { root, name: name.toLowerCase(), head: await askGit(root, "rev-parse", "HEAD") };
    }),
  );
  return (clones.find(({ head }) => head === sha) ?? clones.find(({ name }) => name === repository.toLowerCase()))
    ?.root;
}

/** The commit's own record names its parents even in a clone of depth 1, where they are absent. */
export async function readCommit({ root }: Workspace, name: string): Promise<Commit> {
  const [header = ""] = (await gitBytes(root, ["cat-file", "--batch"], `${name}\n`)).toString().split("\n\n");
  const [, sha] = /^([\da-f]+) commit /.exec(header) ?? [];
  if (!sha) throw new UserError(`The checkout holds no commit. ${ADD_CHECKOUT}`);
  return { sha, parents: Array.from(header.matchAll(/^parent ([\da-f]+)$/gm), ([, parent = ""]) => parent) };
}
