import { isDefaultConfigName } from "../config/config.js";
import { check } from "../gate/check.js";
import { askGit, git } from "../gate/git.js";
import { changesSince, pathsOfCommit } from "../gate/git-history.js";
import { passes } from "../gate/report.js";
import type { Workspace } from "../gate/workspace.js";
import { openDestination } from "../registry/open.js";
import { assertSupports } from "../registry/reconcile.js";
import { registerSpecs } from "../registry/register.js";
import { hasFailures } from "../report/registry-outcome.js";
import { UserError } from "../specs/common/user-error.js";
import { quote } from "../specs/common/words.js";
import { printReport } from "./output.js";
import { openProject, type SettingFlags } from "./project.js";
import { COULD_NOT_RUN, type ExitCode, FAILED, PASSED, print } from "./terminal.js";

interface Flags extends SettingFlags {
  project?: string;
  location: string;
  url?: string;
  repository?: string;
  dryRun?: boolean;
  prune?: boolean;
  adopt?: boolean;
}

export async function run(flags: Flags): Promise<ExitCode> {
  const { project, location, url, dryRun = false, prune = false, adopt = false } = flags;
  const destination = openDestination({ project, location, url, token: process.env.SPECGATE_REGISTRY_TOKEN });
  assertSupports(destination, { prune });
  const { workspace, options, showPath } = openProject(flags);
  const repository = flags.repository ?? (await repositoryOf(workspace));
  const commit = (workspace.isRepository && (await askGit(workspace.root, "rev-parse", "--verify", "HEAD"))) || "";
  const isAtTip = commit !== "" && commit === (await defaultBranchTip(workspace, prune));
  if (prune && !isAtTip) {
    throw new UserError(
      "--prune deletes only from the tip of the default branch, and that is not what is checked out.",
    );
  }

  const { report, examination, configPaths } = await check({
    tree: workspace,
    options: { ...options, destination: { isGoogle: Boolean(project), registering: "now" } },
  });
  const passed = passes(report, "error");
  await printReport(report, { passed, showPath });
  if (!examination) return COULD_NOT_RUN;

  const tree = isAtTip ? await pathsOfCommit(workspace.root, commit) : undefined;
  if (prune && tree) await assertCommitted(configPaths, workspace, tree);
  print([""]);
  const outcome = await registerSpecs(destination, {
    workspace,
    examination,
    vars: options.vars,
    source: { repository, commit },
    isInTree: tree && ((path) => tree.has(path)),
    isTipUnmoved: prune ? async () => commit === (await defaultBranchTip(workspace, true)) : undefined,
    prune,
    adopt,
    dryRun,
    log: (line) => print([line]),
  });
  return passed && !hasFailures(outcome) ? PASSED : FAILED;
}

/** A new `id` in the config replaces a service, and the default branch alone may decide that. */
async function assertCommitted(configPaths: string[], workspace: Workspace, tree: Set<string>): Promise<void> {
  const edited = (await changesSince(workspace.root, "HEAD")).flatMap(({ path, previousPath }) => [
    path,
    previousPath ?? path,
  ]);
  const uncommitted =
    edited.find((path) => configPaths.includes(path) || isDefaultConfigName(path)) ??
    configPaths.find((path) => !tree.has(path) && workspace.kindOf(path));
  if (!uncommitted) return;
  throw new UserError(
    `--prune deletes only by the default branch's config, and ${quote(uncommitted)} has changes that are not committed. Merge them first, or leave out --prune.`,
  );
}

async function repositoryOf({ root, isRepository }: Workspace): Promise<string> {
  const origin = isRepository ? await askGit(root, "config", "--get", "remote.origin.url") : undefined;
  const [, name] = /^(?:\w+:\/\/[^/]+\/|[^/:]+:)([^/].*?)(?:\.git)?\/?$/.exec(origin ?? "") ?? [];
  if (name) return name;
  throw new UserError(
    'Services are marked with their repository, and git\'s "origin" does not name one. Give --repository OWNER/NAME.',
  );
}

/** A deletion must not go by a clone's memory of its origin, which may be old. With no origin, the clone is all there is. */
async function defaultBranchTip({ root }: Workspace, mustBeCurrent: boolean): Promise<string | undefined> {
  const verify = (ref: string): Promise<string | undefined> => askGit(root, "rev-parse", "--verify", ref);
  if (!(await askGit(root, "config", "--get", "remote.origin.url"))) {
    return (await verify("refs/heads/main")) ?? verify("refs/heads/master");
  }
  if (!mustBeCurrent) return verify("refs/remotes/origin/HEAD");
  return (await git(root, "ls-remote", "origin", "HEAD")).split("\t")[0];
}
