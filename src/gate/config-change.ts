import { isDefaultConfigName } from "../config/config.js";
import { withServicesOf } from "../config/settings.js";
import type { Problem } from "../specs/common/rule.js";
import { UserError } from "../specs/common/user-error.js";
import type { CheckRequest } from "./check.js";
import { discover } from "./discover.js";
import { type Examination, examine } from "./examine.js";
import { blockingOnlyIn, hiddenBy, type Judged } from "./loosened.js";
import type { FileReport } from "./report.js";
import { reportServiceChanges } from "./service-change.js";
import { loadSetup, type Setup } from "./setup.js";
import type { Baseline } from "./tree.js";

interface Setups {
  proposed: Setup;
  /** The one that `examination` was made under. */
  effective: Setup;
  /** The config of a trusted tree, as it is there. */
  current: Setup;
}

/**
 * Checks again under the other version of the config, and gives what the proposed one hides. What it does to a single
 * spec is added to that spec's report.
 */
export async function reviewConfigChange(
  request: CheckRequest & { baseline: Baseline },
  { proposed, effective, current }: Setups,
  examination: Examination,
): Promise<Problem[]> {
  const judged = async (setup: Setup): Promise<Judged> => {
    if (setup === effective) return { config: setup.config, files: examination.files };
    const discovery = await discover(request.tree, setup.settings, request.paths ?? [], request.within);
    return { config: setup.config, files: (await examine(request, discovery, setup)).files };
  };
  try {
    const previous = effective === proposed ? await loadPrevious(request, proposed) : current;
    if (previous.problems.length > 0) throw new UserError("The base's config is not valid.");
    // Giving a tool list its "url", or trimming a card, mends an error and hides none.
    const before =
      effective === proposed
        ? { ...previous, settings: withServicesOf(previous.settings, proposed.settings) }
        : effective;
    const [old, now] = [await judged(before), await judged(proposed)];
    const hidden = hiddenBy(old, now, request.options.warningsBlock);
    if (effective !== proposed) addNewErrors(examination.files, now.files);
    reportServiceChanges(examination.files, previous.settings, effective.settings);
    return hidden;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const message = `Whether this change hides a spec or an error could not be worked out. ${error.message}`;
    return [{ path: [], message, remedy: "Read any change to the config with care." }];
  }
}

/** An untrusted config may make the verdict stricter, since it is the one that the merge will run under. */
function addNewErrors(files: readonly FileReport[], underProposed: readonly FileReport[]): void {
  const byPath = new Map(files.map((file) => [file.path, file]));
  for (const stricter of underProposed) {
    const file = byPath.get(stricter.path);
    file?.findings.push(...blockingOnlyIn(stricter, file).map(([finding]) => finding));
  }
}

async function loadPrevious(
  { baseline, options, tree }: CheckRequest & { baseline: Baseline },
  proposed: Setup,
): Promise<Setup> {
  // The base gives a link as the path that it holds, so one that stays as it was is followed here.
  const follow = (path: string): string => (baseline.changes.has(path) ? path : (tree.realPathOf?.(path) ?? path));
  const paths = [...formerPaths(baseline, options.configPath), proposed.path].map(follow);
  const read = await baseline.open(paths);
  const path = paths.find((each) => read(each) !== "missing");
  const source = { open: async (wanted: readonly string[]) => (wanted[0] === path ? read : baseline.open(wanted)) };
  return loadSetup(source, path, options);
}

/** Where the base's config may be. A file that only gets the default name in this change was no config before. */
function formerPaths({ changes }: Baseline, configPath: string | undefined): string[] {
  if (configPath !== undefined) return [changes.get(configPath)?.previousPath ?? configPath];
  const changed = [...changes.values()].map(({ path, previousPath }) => previousPath ?? path);
  return [...changed.filter(isDefaultConfigName), "specgate.yml", "specgate.yaml"];
}
