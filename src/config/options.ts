import type { Profile, Registering } from "../specs/common/policy.js";
import { UserError } from "../specs/common/user-error.js";

export const FAIL_LEVELS = ["error", "warning", "never"] as const;
export type FailLevel = (typeof FAIL_LEVELS)[number];

/** What inputs and flags say. Unlike the config, a pull request's files have no say in it. */
export interface Options {
  configPath?: string;
  /** These replace the config's. */
  files?: string[];
  ignore?: string[];
  profile?: Profile;
  vars: ReadonlyMap<string, string>;
  /** True under "fail-on: warning". */
  warningsBlock?: boolean;
  destination?: { isGoogle: boolean; registering: Registering };
}

/** Reads NAME=value entries. A value may be a secret, so no message repeats one. */
export function readVars(entries: readonly string[], source: string): Map<string, string> {
  return new Map(
    entries.map((entry, index) => {
      const [, name, value = ""] = /^([A-Za-z_]\w*)\s*=(.*)$/s.exec(entry) ?? [];
      if (!name) throw new UserError(`Entry ${index + 1} of ${source} is not of the form NAME=value.`);
      return [name, value.trim()];
    }),
  );
}
