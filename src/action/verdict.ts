import { type CheckResult, check } from "../gate/check.js";
import { passes, type Report } from "../gate/report.js";
import type { ChangedFile } from "../github/changes.js";
import { toMarkdown } from "../report/markdown/summary.js";
import type { RegistryOutcome } from "../report/registry-outcome.js";
import { toText } from "../report/text.js";
import { type Intent, intentOf } from "./intent.js";
import type { Job } from "./job.js";
import { type Judged, whatIsJudged } from "./judged.js";
import { linkerFor } from "./links.js";
import { log } from "./log.js";
import { onHeadLines } from "./placement.js";

/** All that a run has to tell. */
export interface Verdict {
  passed: boolean;
  report: Report;
  /** The report on the lines of a pull request's head. Absent when those are not known. */
  onHead?: Report;
  /** The pull request's diff. Absent once its head has moved on. */
  diff?: ChangedFile[];
  /** Whether the change touches a spec or the config. */
  isTouched: boolean;
  registry?: RegistryOutcome;
  /** Why registration fails the run. */
  failure?: string;
  /** In Markdown, and in at most `budget` characters. */
  summary(budget: number): string;
}

/** Checks the specs, and registers them where that is due. */
export async function reachVerdict(job: Job): Promise<Verdict> {
  const intent = intentOf(job);
  const judged = await whatIsJudged(job);
  const result = await checkSpecs(job, judged, intent);
  const { report, isTouched } = result;
  const isValid = passes(report, job.inputs.failOn);
  log(await toText(report, { passed: isValid }));

  const [onHead, { outcome: registry, failure, note } = {}] = await Promise.all([
    onHeadLines(job, judged, result),
    job.inputs.registry && import("./registration.js").then(({ register }) => register(job, intent, judged, result)),
  ]);
  if (note) log(note);
  const passed = isValid && failure === undefined;
  const notes = [failure, note].filter((line) => line !== undefined);
  const linkTo = await linkerFor(job, report, onHead && judged.diff);
  const summary = (budget: number): string => toMarkdown(onHead ?? report, { passed, budget, notes, registry, linkTo });
  return { passed, report, onHead, diff: judged.diff, isTouched, registry, failure, summary };
}

async function checkSpecs({ inputs, event }: Job, judged: Judged, intent: Intent): Promise<CheckResult> {
  const { config: configPath, files, ignore, vars, registry, live } = inputs;
  const destination = registry && { isGoogle: registry.project !== "", registering: intent.registering };
  const isWorkflowChanged = judged.baseline?.changes.has(event.workflowPath ?? "") === true;
  const againstServer = live.size > 0 ? (await import("../live/compare.js")).againstServer : undefined;
  return check({
    ...judged,
    options: { configPath, files, ignore, vars, destination, warningsBlock: inputs.failOn === "warning" },
    reportsAll: inputs.scope === "all" || isWorkflowChanged || (destination !== undefined && intent.action === "write"),
    outsideChecks: againstServer && new Map([...live].map(([path, url]) => [path, againstServer(url)])),
  });
}
