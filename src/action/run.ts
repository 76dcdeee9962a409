import { setFailed } from "@actions/core";
import { type CheckResult, check } from "../gate/check.js";
import { type FileReport, isRemoved, passes } from "../gate/report.js";
import { connect, type GitHub } from "../github/client.js";
import { readConversation } from "../github/conversation.js";
import { defuse } from "../report/log-safety.js";
import { toMarkdown } from "../report/markdown/summary.js";
import { toText } from "../report/text.js";
import { headline } from "../report/wording.js";
import { findCheckout, readCommit } from "./checkout.js";
import { contribute } from "./conversation.js";
import { readEvent } from "./event.js";
import { readInputs } from "./inputs.js";
import { type Intent, intentOf } from "./intent.js";
import type { Job } from "./job.js";
import { type Judged, whatIsJudged } from "./judged.js";
import { annotate, log } from "./log.js";
import { setOutputs, writeJobSummary, writeSarif } from "./outputs.js";
import { onHeadLines } from "./placement.js";

/** In characters, under GitHub's 65,536 for a comment, and under its 1 MiB for a job summary at three bytes each. */
const COMMENT_BUDGET = 65_000;
const JOB_SUMMARY_BUDGET = 340_000;

export async function run(): Promise<void> {
  const job = await openJob();
  const { inputs, event } = job;
  const { pull } = event;
  const registration = inputs.registry && (await import("./registration.js"));
  registration?.destinationOf(inputs);
  const intent = intentOf(job);

  // Reads start together, since round trips are what a user waits for.
  const conversation =
    pull && (inputs.review || inputs.comment) ? readConversation(job.github(), pull.number) : undefined;
  const judged = await whatIsJudged(job);
  const result = await checkJob(job, judged, intent);
  const { report } = result;
  const isValid = passes(report, inputs.failOn);
  log(await toText(report, { passed: isValid }));
  const [onHead, { outcome, failure, note } = {}] = await Promise.all([
    onHeadLines(job, judged, result),
    registration?.register(job, intent, judged, result),
  ]);

  const passed = isValid && failure === undefined;
  const shown = onHead ?? report;
  const notes = [failure, note].filter((line) => line !== undefined);
  const summary = (budget: number): string =>
    toMarkdown(shown, { passed, budget, notes, registry: outcome, linkTo: linker(job, judged) });
  if (!passed) process.exitCode = 1;
  annotate(shown);
  setOutputs(report, passed, outcome);
  writeJobSummary(summary(JOB_SUMMARY_BUDGET));
  await writeSarif(report, inputs);
  if (note) log(note);

  if (pull && conversation) {
    const { diff } = judged;
    const hasNews = result.isTouched || !passed;
    if (diff)
      await contribute(job, {
        pull,
        diff,
        conversation: await conversation,
        onHead,
        summary: summary(COMMENT_BUDGET),
        hasNews,
      });
    else log("The pull request has a newer commit, whose run will write the comments.");
  }
  if (!passed) setFailed(defuse(failure ?? `specgate: ${headline(report)}.`));
}

async function openJob(): Promise<Job> {
  const inputs = readInputs();
  const event = readEvent();
  const workspace = await findCheckout(event.repository);
  let github: GitHub | undefined;
  return {
    inputs,
    event,
    workspace,
    head: await readCommit(workspace, "HEAD"),
    github() {
      github ??= connect(inputs.githubToken, event.repository);
      return github;
    },
  };
}

async function checkJob({ inputs, event }: Job, judged: Judged, intent: Intent): Promise<CheckResult> {
  const { config: configPath, files, ignore, vars, registry, live } = inputs;
  const destination = registry && { isGoogle: registry.project !== "", registering: intent.registering };
  const isWorkflowChanged = judged.baseline?.changes.has(event.workflowPath ?? "") === true;
  const againstServer = live.size > 0 ? (await import("../live/compare.js")).againstServer : undefined;
  return check({
    ...judged,
    options: { configPath, files, ignore, vars, destination },
    reportsAll: inputs.scope === "all" || isWorkflowChanged || (destination !== undefined && intent.action === "write"),
    outsideChecks: againstServer && new Map([...live].map(([path, url]) => [path, againstServer(url)])),
  });
}

/** Links only where the commit is known to have the line: not to a built file, nor to one that only the merge shows. */
function linker({ event, head }: Job, { diff }: Judged): (file: FileReport, line: number) => string | undefined {
  const inDiff = new Set(diff?.map(({ path }) => path));
  return (file, line) => {
    if (isRemoved(file) || (event.pull && !inDiff.has(file.path))) return undefined;
    const path = file.path
      .split("/")
      .map((part) => encodeURIComponent(part).replace(/[()]/g, (bracket) => (bracket === "(" ? "%28" : "%29")));
    return `${event.serverUrl}/${event.repository}/blob/${event.pull?.headSha ?? head.sha}/${path.join("/")}#L${line}`;
  };
}
