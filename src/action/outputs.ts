import { appendFileSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { setOutput } from "@actions/core";
import { everyFile, isRemoved, passes, type Report, tally } from "../gate/report.js";
import { toJson } from "../report/json.js";
import { redact } from "../specs/common/credentials.js";
import { UserError } from "../specs/common/user-error.js";
import { quote } from "../specs/common/words.js";
import type { Verdict } from "./verdict.js";

/** In characters: under GitHub's 1 MiB at three bytes each. */
const JOB_SUMMARY_BUDGET = 340_000;

export function setOutputs({ report, passed, registry }: Verdict): void {
  const { error, warning, breaking } = tally(everyFile(report));
  const reportFile = join(mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), "specgate-")), "report.json");
  writeFileSync(reportFile, toJson(report, passed));
  const settled = (registry?.dryRun === false ? registry.services : []).filter(
    ({ status, action }) => status === "done" && action !== "skipped" && action !== "orphan",
  );
  const outputs = {
    valid: passes(report, "error"),
    errors: error,
    warnings: warning,
    breaking,
    files: report.files.filter((file) => !isRemoved(file)).map(({ path }) => redact(path)),
    "report-file": reportFile,
    registered: settled.map(({ path, id, action, registryResource }) => ({ path, id, action, registryResource })),
  };
  for (const [name, value] of Object.entries(outputs)) setOutput(name, value);
}

export async function writeSarif(report: Report, sarifFile: string): Promise<void> {
  const sarif = (await import("../report/sarif.js")).toSarif(report);
  const path = resolve(process.env.GITHUB_WORKSPACE ?? ".", sarifFile);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, sarif);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(
      `The "sarif-file" ${quote(sarifFile)} cannot be written (${code}). Name a file in a folder that the job can write to.`,
    );
  }
}

/** Some runners other than GitHub's have no job summary, and the toolkit's writer throws there. */
export function writeJobSummary({ summary }: Verdict): void {
  const path = process.env.GITHUB_STEP_SUMMARY;
  if (path) appendFileSync(path, summary(JOB_SUMMARY_BUDGET));
}
