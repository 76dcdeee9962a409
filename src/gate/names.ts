import type { SpecKind } from "../specs/recognise.js";

/** What a file's path says about it. */
export interface Naming {
  kind: SpecKind;
  /** False for names that other formats use too, where the content decides. */
  isCertain: boolean;
}

const NAMES: [RegExp, Naming][] = [
  [/(^|[/._-])agent[._-]?card\.json$/i, { kind: "card", isCertain: true }],
  [/(^|[/._-])tool[_-]?spec\.json$/i, { kind: "tools", isCertain: true }],
  [/(^|\/)agent\.json$|(^|\/)agent[_-]?card[._-][^/]{1,100}\.json$/i, { kind: "card", isCertain: false }],
  [/(^|\/)(mcp[_-])?tools\.json$|(^|\/)tool[_-]?spec[._-][^/]{1,100}\.json$/i, { kind: "tools", isCertain: false }],
  [/(^|\/)agent[_-]cards\/.*\.json$/i, { kind: "card", isCertain: false }],
];

const TEST_FOLDER = /(^|\/)(tests?|__tests__|test[_-]?data|(test[_-]?)?fixtures?|__(fixtures|mocks|snapshots)__)\//i;

export const DEFAULT_SEARCH =
  "files named like agent-card.json or toolspec.json, and at agent.json, tools.json, mcp-tools.json and agent-cards/, leaving out what git ignores, node_modules and test folders";

export function namingOf(path: string): Naming | undefined {
  return NAMES.find(([pattern]) => pattern.test(path))?.[1];
}

export function isJsonFile(path: string): boolean {
  return /\.json$/i.test(path);
}

export function isInTestFolder(path: string): boolean {
  return TEST_FOLDER.test(path);
}

/** Never a candidate, and not worth a line in the list of skipped files. */
export function isForeign(path: string): boolean {
  return /(^|\/)node_modules\//.test(path) || isRunnerCredential(path);
}

/** google-github-actions/auth leaves its credentials in the workspace. */
export function isRunnerCredential(path: string): boolean {
  return /(^|[\\/])gha-creds-[^\\/]*\.json$/i.test(path);
}
