import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import { check } from "../../src/gate/check.js";
import { baselineAt } from "../../src/gate/git-history.js";
import { Workspace } from "../../src/gate/workspace.js";
import { folderWith } from "../support/cli.js";
import { pretty } from "../support/specs.js";

export function git(cwd, ...args) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
    cwd,
    env,
    stdio: "pipe",
  });
}

/** A file is a text, a value to save as JSON, `{ symlink }`, or null to delete it. */
export function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    const target = join(root, path);
    mkdirSync(dirname(target), { recursive: true });
    if (content === null) rmSync(target);
    else if (content.symlink) symlinkSync(content.symlink, target);
    else writeFileSync(target, typeof content === "string" ? content : pretty(content));
  }
  return root;
}

export const plainFolder = (files) => write(folderWith(), files);

/** A working copy with these files committed on "main". */
export function repositoryWith(files) {
  const root = plainFolder(files);
  git(root, "init", "--template=", "-b", "main");
  git(root, "add", "-A");
  git(root, "commit", "--allow-empty", "-m", "Start");
  return root;
}

export async function reportIn(root, { base = undefined, ...request } = {}) {
  const tree = new Workspace(root);
  const baseline = base && (await baselineAt(tree, base));
  return (await check({ tree, options: { vars: new Map() }, baseline, ...request })).report;
}

export const pathsOf = (files) => files.map(({ path }) => path);
export const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);
