import { getInput, getMultilineInput, setSecret } from "@actions/core";
import { normalisePath } from "../config/config.js";
import { FAIL_LEVELS, type FailLevel, readVars } from "../config/options.js";
import { nearest } from "../specs/common/nearest.js";
import { UserError } from "../specs/common/user-error.js";
import { listOf, quote } from "../specs/common/words.js";

const REGISTER_MODES = ["auto", "always", "dry-run", "never"] as const;

export interface Inputs {
  githubToken: string;
  files?: string[];
  ignore?: string[];
  config?: string;
  scope?: "changed" | "all";
  failOn: FailLevel;
  review: boolean;
  comment: boolean;
  instance?: string;
  sarifFile?: string;
  /** Absent when no destination is configured. */
  registry?: { project: string; location: string; url: string; token: string };
  register: (typeof REGISTER_MODES)[number];
  prune: boolean;
  adopt: boolean;
  vars: Map<string, string>;
  /** URLs by path. */
  live: Map<string, string>;
}

export function readInputs(): Inputs {
  const token = getInput("registry-token");
  if (token) setSecret(token);
  const [project, url] = [getInput("registry-project"), getInput("registry-url")];
  const inputs: Inputs = {
    githubToken: getInput("github-token"),
    files: lines("files"),
    ignore: lines("ignore"),
    config: normalisePath(getInput("config")) || undefined,
    scope: choice("scope", ["changed", "all"]),
    failOn: choice("fail-on", FAIL_LEVELS) ?? "error",
    review: flag("review") ?? true,
    comment: flag("comment") ?? true,
    instance: getInput("instance") || undefined,
    sarifFile: getInput("sarif-file") || undefined,
    registry: project || url ? { project, url, token, location: getInput("registry-location") } : undefined,
    register: choice("register", REGISTER_MODES) ?? "auto",
    prune: flag("prune") ?? false,
    adopt: flag("adopt") ?? false,
    vars: readVars(lines("vars") ?? [], 'the "vars" input'),
    live: new Map(lines("live")?.map(readLiveEntry)),
  };
  if (token && !inputs.registry) {
    throw new UserError('"registry-token" is set, but there is no registry. Set "registry-project" or "registry-url".');
  }
  return inputs;
}

function lines(name: string): string[] | undefined {
  const entries = getMultilineInput(name).filter((line) => line !== "" && !line.startsWith("#"));
  return entries.length > 0 ? entries : undefined;
}

function choice<const T extends string>(name: string, choices: readonly T[]): T | undefined {
  const value = getInput(name);
  const chosen = choices.find((each) => each === value.toLowerCase());
  if (chosen || value === "") return chosen;
  const meant = nearest(value, choices)?.name;
  throw new UserError(
    `The input "${name}" is ${quote(value)}, but it must be ${listOf(choices.map(quote), "or")}.${meant ? ` Did you mean "${meant}"?` : ""}`,
  );
}

function flag(name: string): boolean | undefined {
  const value = choice(name, ["true", "false"]);
  return value && value === "true";
}

function readLiveEntry(entry: string, index: number): [path: string, url: string] {
  const [, path, url] = /^(.+?)=\s*(https?:\/\/\S+)$/i.exec(entry) ?? [];
  if (!path || !url) throw new UserError(`Entry ${index + 1} of the "live" input is not of the form path=URL.`);
  return [normalisePath(path.trim()), url];
}
