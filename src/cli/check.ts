import type { FailLevel } from "../config/options.js";
import { passes } from "../gate/report.js";
import { type Format, printReport } from "./output.js";
import { openProject, type SettingFlags } from "./project.js";
import { COULD_NOT_RUN, type ExitCode, FAILED, PASSED } from "./terminal.js";

interface Flags extends SettingFlags {
  base?: string;
  format: Format;
  failOn: FailLevel;
  notices?: boolean;
}

export async function run(typed: string[], flags: Flags): Promise<ExitCode> {
  const { workspace, options, within, showPath } = openProject(flags);
  const baseline =
    flags.base === undefined
      ? undefined
      : await (await import("../gate/git-history.js")).baselineAt(workspace, flags.base);
  const paths = typed.map((path) => workspace.pathOf(path));
  const reportsAll = paths.length > 0 && paths.every((path) => workspace.kindOf(path) === "file");
  // The rules load meanwhile.
  if (paths.length === 0) workspace.startListing();
  const { check } = await import("../gate/check.js");
  const { report } = await check({
    tree: workspace,
    options: { ...options, warningsBlock: flags.failOn === "warning" },
    paths,
    within,
    baseline,
    reportsAll,
  });
  const passed = passes(report, flags.failOn);
  await printReport(report, { format: flags.format, passed, eachNotice: flags.notices, showPath });
  return passed ? PASSED : report.couldNotCheck ? COULD_NOT_RUN : FAILED;
}
