import { relative, resolve } from "node:path";
import { type Options, readVars } from "../config/options.js";
import { Workspace } from "../gate/workspace.js";
import type { Profile } from "../specs/common/policy.js";

export interface SettingFlags {
  config?: string;
  profile?: Profile;
  var?: string[];
}

/** The repository around the current folder, and what the flags say about it. */
export interface Project {
  workspace: Workspace;
  options: Options;
  /** The current folder, from the repository's root. */
  within: string;
  /** A repository's path as seen from the current folder. */
  showPath(path: string): string;
}

export function openProject(flags: SettingFlags): Project {
  const workspace = Workspace.around(process.cwd());
  const within = workspace.pathOf(".");
  return {
    workspace,
    within,
    options: {
      configPath: flags.config === undefined ? undefined : workspace.pathOf(flags.config),
      profile: flags.profile,
      vars: readVars(flags.var ?? [], "--var"),
    },
    showPath: (path) => (within === "" ? path : relative(".", resolve(workspace.root, path))),
  };
}
