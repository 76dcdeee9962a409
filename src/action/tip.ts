import { changesSince, openCommit } from "../gate/git-history.js";
import type { HoldBack } from "../gate/registration.js";
import type { Content } from "../gate/tree.js";
import { openRemoteCommit } from "../github/commit-tree.js";
import type { Job } from "./job.js";

/**
 * For a run behind its branch's tip: why a spec must be left to the newer run, or nothing if the tip has the same one.
 * Sending those is what keeps a merge from being lost, since a bot's push starts no run.
 */
export async function newerAtTip(
  { event, workspace, head, github }: Job,
  tip: string,
  specPaths: string[],
  configPaths: string[],
): Promise<HoldBack> {
  const settingPaths = event.workflowPath ? [...configPaths, event.workflowPath] : configPaths;
  const targetOf = (path: string): string => workspace.realPathOf(path);
  const paths = [...new Set([...settingPaths, ...specPaths, ...specPaths.map(targetOf)])];
  const [here, there, edits] = await Promise.all([
    openCommit(workspace.root, head.sha, paths),
    openRemoteCommit(github(), tip, paths),
    changesSince(workspace.root, head.sha),
  ]);
  const isSame = (path: string): boolean => areEqual(here(path), there(path));
  const edited = new Set(edits.flatMap(({ path, previousPath }) => [path, previousPath]));
  // The workspace's bytes are what is sent, and the commits say nothing about those that a step wrote.
  const isBuilt = (path: string): boolean =>
    edited.has(path) || (here(path) === "missing" && workspace.kindOf(path) !== undefined);
  const isConfigBuilt = configPaths.some(isBuilt);
  const areSettingsSame = settingPaths.every(isSame);
  return (path) => {
    if (!areSettingsSame) return "The branch has moved on, and its config or workflow has changed since.";
    if (isConfigBuilt) return "The branch has moved on, and git cannot tell whether the config that a step wrote has.";
    if (isBuilt(path) || isBuilt(targetOf(path)))
      return "The branch has moved on, and git cannot tell whether this file, which a step wrote, has.";
    return isSame(path) && isSame(targetOf(path))
      ? undefined
      : "The branch has moved on, and this file has changed since.";
  };
}

function areEqual(a: Content, b: Content): boolean {
  return typeof a === "string" || typeof b === "string" ? a === b : a.equals(b);
}
