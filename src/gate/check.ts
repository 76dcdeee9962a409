import { isDefaultConfigName } from "../config/config.js";
import type { Options } from "../config/options.js";
import { isAtOrBelow, type Settings, withServicesOf } from "../config/settings.js";
import type { Problem } from "../specs/common/rule.js";
import { UserError } from "../specs/common/user-error.js";
import { listOf, quote } from "../specs/common/words.js";
import { loosenedConfig } from "../specs/repository/rules/loosened-config.js";
import { unusedSetting } from "../specs/repository/rules/unused-setting.js";
import { type Discovery, discover, unite } from "./discover.js";
import { type Examination, examine, type OutsideCheck } from "./examine.js";
import { DEFAULT_SEARCH } from "./names.js";
import { type FileReport, isRemoved, type Report } from "./report.js";
import { configReport, findConfigPath, loadSetup, type Setup } from "./setup.js";
import type { Baseline, FileTree } from "./tree.js";
import { findUncovered } from "./uncovered.js";
import { unmatchedFiles, unusedSettings } from "./unmatched.js";

export interface CheckRequest {
  tree: FileTree;
  options: Options;
  /** The command line's paths, and the folder that it runs in. */
  paths?: string[];
  within?: string;
  /** With one, changed specs are compared with it, and only they are reported unless `reportsAll` is set. */
  baseline?: Baseline;
  reportsAll?: boolean;
  /** Where the config comes from when that of `tree` is not to be trusted. */
  trustedTree?: FileTree;
  outsideChecks?: ReadonlyMap<string, OutsideCheck>;
}

export interface CheckResult {
  report: Report;
  /** Every spec, for a registry. Absent when the config is broken. */
  examination?: Examination;
  settings: Settings;
  /** The config and its `jwks` file. */
  configPaths: string[];
  /** Whether the change touches a spec or the config. */
  isTouched: boolean;
}

/** The config that judges the specs, and the one that the change proposes. They differ only with a `trustedTree`. */
interface Configs {
  current: Setup;
  effective: Setup;
  proposed: Setup;
  configPaths: string[];
  isChanged: boolean;
  /** Also true when the list of changes is too short to tell. */
  mayBeChanged: boolean;
}

/** The gate: files in, one report out. */
export async function check(request: CheckRequest): Promise<CheckResult> {
  const { tree, options, baseline, paths = [], within } = request;
  const configs = await loadConfigs(request);
  const { effective, proposed, configPaths } = configs;
  const { settings } = effective;
  const broken = [proposed, effective].find(({ problems }) => problems.length > 0);
  if (broken) return refusal(broken, request, configs);

  const wanted = await discover(tree, proposed.settings, paths, within);
  const problems = unmatchedFiles(wanted, proposed, paths.length === 0 && !options.files);
  if (problems.length > 0) return refusal({ ...proposed, problems }, request, configs);
  // A config that is not trusted may add to what is checked, and never take from it.
  const discovery = proposed === effective ? wanted : unite(await discover(tree, settings, paths, within), wanted);

  const examination = await examine(request, discovery, effective);
  assertCompared(request, examination);
  const isPartial = baseline?.isComplete === true && !request.reportsAll && !configs.isChanged;
  const { files, skipped } = isPartial ? await changedPart(examination, baseline, request) : examination;

  const loosening = await looseningOf(request, configs, examination);
  const unused = isPartial || paths.length > 0 ? [] : await unusedSettings(tree, proposed, discovery);
  const others = [
    ...configReport(proposed, [
      [loosenedConfig, loosening],
      [unusedSetting, unused],
    ]),
    ...(await findUncovered(tree, unselectedChanges(request, discovery, files), settings)),
  ];
  return {
    report: { files, others, skipped, searched: searchOf(request, settings), isPartial, couldNotCheck: false },
    examination,
    settings,
    configPaths,
    isTouched: configs.isChanged || loosening.length > 0 || files.some(({ change }) => change !== undefined),
  };
}

async function loadConfigs({ tree, trustedTree, options, baseline }: CheckRequest): Promise<Configs> {
  const setupOf = (source: FileTree): Promise<Setup> => loadSetup(source, findConfigPath(source, options), options);
  const home = trustedTree ?? tree;
  const current = await setupOf(home);
  // A config that is a link changes when its target does.
  const named = [current.path, current.settings.jwks ?? []].flat();
  const configPaths = [...new Set([...named, ...named.map((path) => home.realPathOf?.(path) ?? path)])];
  const isConfig = (path = ""): boolean =>
    configPaths.includes(path) || (!options.configPath && isDefaultConfigName(path));
  const changes = [...(baseline?.changes.values() ?? [])];
  const isChanged = changes.some(({ path, previousPath }) => isConfig(path) || isConfig(previousPath));
  const mayBeChanged = isChanged || baseline?.isComplete === false;
  const proposed = trustedTree && mayBeChanged ? await setupOf(tree) : current;
  // A change that mends the trusted config has to be able to pass. Meanwhile the defaults judge it.
  const isBeingMended = proposed !== current && current.problems.length > 0;
  const trusted = isBeingMended ? await loadSetup(home, undefined, options) : current;
  const effective =
    proposed === current ? current : { ...trusted, settings: withServicesOf(trusted.settings, proposed.settings) };
  return { current, effective, proposed, configPaths, isChanged, mayBeChanged };
}

function refusal(broken: Setup, request: CheckRequest, { effective: { settings }, configPaths }: Configs): CheckResult {
  const searched = searchOf(request, settings);
  const report = {
    files: [],
    others: configReport(broken),
    skipped: [],
    searched,
    isPartial: false,
    couldNotCheck: true,
  };
  return { report, settings, configPaths, isTouched: true };
}

function searchOf({ paths = [] }: CheckRequest, { files }: Settings): string {
  const entries = paths.length > 0 ? paths : files;
  return entries ? listOf(entries.map((entry) => quote(entry || "."))) : DEFAULT_SEARCH;
}

function assertCompared({ outsideChecks }: CheckRequest, { files }: Examination): void {
  for (const path of outsideChecks?.keys() ?? []) {
    if (files.some((file) => file.path === path && !isRemoved(file))) continue;
    throw new UserError(
      `${quote(path)} is to be compared with a server, but is not among the specs that were checked.`,
    );
  }
}

/** The specs that changed, those whose changes git cannot show, and those that are compared with a server. */
async function changedPart(
  { files, skipped }: Examination,
  baseline: Baseline,
  { outsideChecks }: CheckRequest,
): Promise<Pick<Report, "files" | "skipped">> {
  const unseen = await baseline.unseen(files.map(({ path }) => path));
  const isReported = ({ path }: { path: string }): boolean =>
    baseline.changes.has(path) || unseen.has(path) || outsideChecks?.has(path) === true;
  return { files: files.filter((file) => isReported(file) || isRemoved(file)), skipped: skipped.filter(isReported) };
}

async function looseningOf(request: CheckRequest, configs: Configs, examination: Examination): Promise<Problem[]> {
  const { baseline } = request;
  if (!baseline || !configs.mayBeChanged) return [];
  const { reviewConfigChange } = await import("./config-change.js");
  return reviewConfigChange({ ...request, baseline }, configs, examination);
}

/** The changed files that no name or glob selects. Whoever names paths asks about those alone. */
function unselectedChanges(
  { tree, baseline, paths = [], within = "" }: CheckRequest,
  { classify }: Discovery,
  files: FileReport[],
): string[] {
  if (!baseline || paths.length > 0) return [];
  const behindLinks = new Set(files.flatMap(({ path }) => tree.realPathOf?.(path) ?? []));
  return [...baseline.changes.values()]
    .filter(
      ({ path, status }) =>
        status !== "removed" && isAtOrBelow(path, within) && !classify(path) && !behindLinks.has(path),
    )
    .map(({ path }) => path);
}
