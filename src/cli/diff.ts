import { createReadStream, existsSync, statSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { mergeSettings } from "../config/settings.js";
import { namingOf } from "../gate/names.js";
import { type FileReport, tally } from "../gate/report.js";
import { readDocument } from "../json/document.js";
import { MAX_FILE_BYTES } from "../json/limits.js";
import { defuse } from "../report/log-safety.js";
import { changeLines, painter } from "../report/text.js";
import { compareSpecs } from "../specs/changes/compare.js";
import { judge } from "../specs/common/judge.js";
import { UserError } from "../specs/common/user-error.js";
import { count, quote } from "../specs/common/words.js";
import { overviewOf } from "../specs/overview.js";
import { readSpec } from "../specs/recognise.js";
import { breakingChange } from "../specs/repository/rules/breaking-change.js";
import { unreadableProblem } from "../specs/repository/rules/unreadable-file.js";
import { versionStep } from "../specs/repository/rules/version-step.js";
import type { Spec } from "../specs/spec.js";
import { type Format, printReport } from "./output.js";
import { openProject, type Project } from "./project.js";
import { reportOn, requireFile } from "./single-file.js";
import { type ExitCode, FAILED, PASSED, print, wantsColour } from "./terminal.js";

export async function run(beforePath: string, afterPath: string, { format }: { format: Format }): Promise<ExitCode> {
  const project = openProject({});
  const policy = (await mergeSettings({}, project.options)).policyFor("");
  const { spec: before } = await readSide(project, beforePath);
  const { spec: after, report } = await readSide(project, afterPath);
  const changes = compareSpecs(before, after);
  const findings = judge([breakingChange, versionStep], { before, after, changes }, { policy, spec: after });
  const file: FileReport = { ...report, changes, findings };
  const { breaking } = tally([file]);

  if (format === "text") {
    const advice = findings
      .filter(({ severity }) => severity === "notice")
      .map(({ message, remedy }) => `${message} ${remedy}`);
    const total =
      changes.length === 0 ? "No change." : `${count(changes.length, "change")}, ${breaking || "none"} breaking.`;
    print([...changeLines(changes, painter(wantsColour(process.stdout))), total, ...advice].map(defuse));
  } else {
    await printReport({ ...reportOn(file), isComparisonOnly: true }, { format, passed: breaking === 0 });
  }
  return breaking > 0 ? FAILED : PASSED;
}

function isPipe(path: string): boolean {
  return existsSync(path) && statSync(path).isFIFO();
}

/** As in: specgate diff <(git show main:toolspec.json) toolspec.json */
async function readPipe(path: string): Promise<Buffer> {
  const bytes = await buffer(createReadStream(path, { end: MAX_FILE_BYTES }));
  if (bytes.length > MAX_FILE_BYTES) throw new UserError(`${quote(path)}: ${unreadableProblem("too-large").message}`);
  return bytes;
}

async function readSide(project: Project, typed: string): Promise<{ spec: Spec; report: FileReport }> {
  const path = project.workspace.pathOf(typed);
  const { text, value } = readDocument(isPipe(typed) ? await readPipe(typed) : requireFile(project, typed));
  const spec = value === undefined ? undefined : readSpec(value, namingOf(path)?.kind);
  if (!spec) {
    const fault = value === undefined ? "is not JSON" : "is neither an agent card nor a tool list";
    throw new UserError(`${quote(typed)} ${fault}, so there is nothing to compare. "specgate check" says more.`);
  }
  return {
    spec,
    report: { path, format: spec.format, text: () => text, overview: overviewOf(spec), findings: [], changes: [] },
  };
}
