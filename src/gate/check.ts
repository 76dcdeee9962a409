import { isDefaultConfigName, normalisePath } from "../config/config.js";
import type { Options } from "../config/options.js";
import { isAtOrBelow, matcherFor, type Settings } from "../config/settings.js";
import type { Problem } from "../specs/common/rule.js";
import { UserError } from "../specs/common/user-error.js";
import { listOf, quote } from "../specs/common/words.js";
import { loosenedConfig } from "../specs/repository/rules/loosened-config.js";
import { unusedSetting } from "../specs/repository/rules/unused-setting.js";
import { type Discovery, discover } from "./discover.js";
import { type Examination, examine, type OutsideCheck } from "./examine.js";
import { DEFAULT_SEARCH } from "./names.js";
import { isRemoved, type Report } from "./report.js";
import { configReport, findConfigPath, loadSetup, type Setup } from "./setup.js";
import type { Baseline, FileTree } from "./tree.js";
import { findUncovered } from "./uncovered.js";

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

/** The gate: files in, one report out. */
export async function check(request: CheckRequest): Promise<CheckResult> {
  const { tree, options, baseline, trustedTree, paths = [], within = "", outsideChecks } = request;
  const setupOf = (source: FileTree): Promise<Setup> => loadSetup(source, findConfigPath(source, options), options);
  const effective = await setupOf(trustedTree ?? tree);
  const { settings } = effective;
  const configPaths = [effective.path, ...(settings.jwks ? [settings.jwks] : [])];
  const isConfigChanged = baseline !== undefined && changesConfig(baseline, configPaths, options);
  const mayLoosen = isConfigChanged || baseline?.isComplete === false;
  const proposed = trustedTree && mayLoosen ? await setupOf(tree) : effective;
  const searched =
    paths.length > 0 || settings.files
      ? listOf((paths.length > 0 ? paths : (settings.files ?? [])).map(quote))
      : DEFAULT_SEARCH;
  const refusal = (setup: Setup): CheckResult => ({
    report: { files: [], others: configReport(setup), skipped: [], searched, isPartial: false, couldNotCheck: true },
    settings,
    configPaths,
    isTouched: true,
  });
  const broken = [proposed, effective].find(({ problems }) => problems.length > 0);
  if (broken) return refusal(broken);

  const discovery = await discover(tree, settings, paths, within);
  if (discovery.unmatched.length > 0)
    return refusal({ ...effective, problems: unmatchedProblems(discovery, request, effective) });

  const examination = await examine(request, discovery, effective);
  assertChecked([...(outsideChecks?.keys() ?? [])], examination);
  const isPartial = baseline?.isComplete === true && !request.reportsAll && !isConfigChanged;
  const unseen = isPartial ? await baseline.unseen(examination.files.map(({ path }) => path)) : undefined;
  const isReported = ({ path }: { path: string }): boolean =>
    !isPartial || baseline.changes.has(path) || unseen?.has(path) === true || outsideChecks?.has(path) === true;
  const files = examination.files.filter((file) => isReported(file) || isRemoved(file));

  const loosening =
    baseline && mayLoosen
      ? await (await import("./config-change.js")).findLoosening(
          { ...request, baseline },
          { proposed, effective },
          examination,
        )
      : [];
  const unused = isPartial || paths.length > 0 ? [] : await unusedSettings(tree, proposed, discovery);
  const unselected = [...(paths.length > 0 ? [] : (baseline?.changes.values() ?? []))]
    .filter(({ path, status }) => status !== "removed" && isAtOrBelow(path, within) && !discovery.classify(path))
    .map(({ path }) => path);
  const others = [
    ...configReport(proposed, [
      [loosenedConfig, loosening],
      [unusedSetting, unused],
    ]),
    ...(await findUncovered(tree, unselected, settings)),
  ];
  const skipped = examination.skipped.filter(isReported);
  return {
    report: { files, others, skipped, searched, isPartial, couldNotCheck: false },
    examination,
    settings,
    configPaths,
    isTouched: isConfigChanged || loosening.length > 0 || files.some(({ change }) => change !== undefined),
  };
}

function changesConfig({ changes }: Baseline, configPaths: string[], { configPath }: Options): boolean {
  const isConfig = (path = ""): boolean => configPaths.includes(path) || (!configPath && isDefaultConfigName(path));
  return [...changes.values()].some(({ path, previousPath }) => isConfig(path) || isConfig(previousPath));
}

/** An entry of the config is reported on its line. One from a flag or an input has none, and ends the run. */
function unmatchedProblems(
  { unmatched }: Discovery,
  { paths = [], options }: CheckRequest,
  { config }: Setup,
): Problem[] {
  if (paths.length > 0 || options.files) {
    throw new UserError(
      `No spec was found at ${listOf(
        unmatched.map((entry) => quote(entry || ".")),
        "or",
      )}. Check the spelling, and that any step that builds it has run.`,
    );
  }
  return unmatched.map((entry) => ({
    path: ["files", config.files?.map(normalisePath).indexOf(entry) ?? 0],
    message: `${quote(entry)} matches no file of the repository.`,
    remedy: "Mend or remove the entry. If a step builds the file, run specgate after it.",
  }));
}

function assertChecked(paths: string[], { files }: Examination): void {
  const stray = paths.find((path) => !files.some((file) => file.path === path && !isRemoved(file)));
  if (stray)
    throw new UserError(
      `${quote(stray)} is to be compared with a server, but is not among the specs that were checked.`,
    );
}

async function unusedSettings(tree: FileTree, { config }: Setup, { candidates }: Discovery): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const entry of Object.keys(config.specs ?? {})) {
    if (tree.kindOf(normalisePath(entry))) continue;
    const matches = await matcherFor([entry]);
    if (candidates.some(({ path }) => matches(path)) || (await tree.listJson()).some(matches)) continue;
    const message = `${quote(entry)} in "specs" matches no file, so its settings have no effect.`;
    problems.push({ path: ["specs", entry], message, remedy: "Mend or remove the entry." });
  }
  return problems;
}
