import { appendFileSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { setOutput } from "@actions/core";
import { everyFile, isRemoved, type Report, tally } from "../gate/report.js";
import { toJson } from "../report/json.js";
import type { RegistryOutcome } from "../report/registry-outcome.js";
import type { Inputs } from "./inputs.js";

export function setOutputs(report: Report, passed: boolean, registry: RegistryOutcome | undefined): void {
  const { error, warning, breaking } = tally(everyFile(report));
  const reportFile = join(mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), "specgate-")), "report.json");
  writeFileSync(reportFile, toJson(report, passed));
  const settled = (registry?.dryRun === false ? registry.services : []).filter(
    ({ status, action }) => status === "done" && action !== "skipped" && action !== "orphan",
  );
  const outputs = {
    valid: error === 0,
    errors: error,
    warnings: warning,
    breaking,
    files: report.files.filter((file) => !isRemoved(file)).map(({ path }) => path),
    "report-file": reportFile,
    registered: settled.map(({ path, id, action, registryResource }) => ({ path, id, action, registryResource })),
  };
  for (const [name, value] of Object.entries(outputs)) setOutput(name, value);
}

export async function writeSarif(report: Report, { sarifFile }: Inputs): Promise<void> {
  if (!sarifFile) return;
  const path = resolve(process.env.GITHUB_WORKSPACE ?? ".", sarifFile);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, (await import("../report/sarif.js")).toSarif(report));
}

/** Some runners other than GitHub's have no job summary, and the toolkit's writer throws there. */
export function writeJobSummary(markdown: string): void {
  const path = process.env.GITHUB_STEP_SUMMARY;
  if (path) appendFileSync(path, markdown);
}
