import { resolve } from "node:path";
import pMap from "p-map";
import { check } from "../gate/check.js";
import { fixContent } from "../gate/fix.js";
import { specFileIn } from "../gate/inspect.js";
import { type FileReport, tally } from "../gate/report.js";
import { defuse } from "../report/log-safety.js";
import { count, printable } from "../specs/common/words.js";
import { replaceFile, showDiff } from "./files.js";
import { printReport } from "./output.js";
import { openProject, type SettingFlags } from "./project.js";
import { COULD_NOT_RUN, type ExitCode, FAILED, PASSED, print } from "./terminal.js";

interface Flags extends SettingFlags {
  unsafe?: boolean;
  dryRun?: boolean;
}

export async function run(typed: string[], flags: Flags): Promise<ExitCode> {
  const { workspace, options, within, showPath } = openProject(flags);
  const paths = typed.map((path) => workspace.pathOf(path));
  const { report, settings } = await check({ tree: workspace, options, paths, within });
  if (report.couldNotCheck) {
    await printReport(report, { passed: false, showPath });
    return COULD_NOT_RUN;
  }
  if (report.files.length === 0) {
    await printReport(report, { passed: true, showPath }, process.stderr);
    return PASSED;
  }
  // A dry run's standard output is the diff and nothing else.
  const remarks = flags.dryRun ? process.stderr : process.stdout;
  let mended = 0;

  async function fix(file: FileReport): Promise<FileReport> {
    if (!file.overview || file.findings.length === 0) return file;
    const before = file.text();
    const policy = settings.policyFor(file.path);
    const { text, applied, inspection, refusal } = fixContent(
      specFileIn(workspace, file.path),
      before,
      policy,
      flags.unsafe === true,
    );
    const name = defuse(printable(showPath(file.path)));
    if (refusal) print([`${name}: left alone. ${refusal}`], remarks);
    if (applied.length === 0) return file;
    mended += applied.length;
    if (flags.dryRun) print([showDiff(showPath(file.path), before, text)]);
    else {
      await replaceFile(resolve(workspace.root, file.path), text);
      print([
        `${name}: mended ${count(applied.length, "finding")} (${[...new Set(applied.map(({ rule }) => rule))].join(", ")}).`,
      ]);
    }
    return inspection.report;
  }

  const files = await pMap(report.files, fix, { concurrency: 16 });
  const { error, warning } = tally(files);
  const guesses = files.flatMap(({ findings }) => findings.filter(({ fix }) => fix && !fix.safe)).length;
  const left =
    error + warning > 0
      ? `Left: ${count(error, "error")} and ${count(warning, "warning")}, which "specgate check" shows.`
      : "No error or warning is left.";
  const hint = guesses > 0 && !flags.unsafe ? ` --unsafe would mend ${guesses} more.` : "";
  print([`${flags.dryRun ? "Would mend" : "Mended"} ${count(mended, "finding")}. ${left}${hint}`], remarks);
  return error > 0 ? FAILED : PASSED;
}
