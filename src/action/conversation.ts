import type { Report } from "../gate/report.js";
import type { ChangedFile } from "../github/changes.js";
import type { Conversation } from "../github/conversation.js";
import { syncReview } from "../github/review.js";
import { syncSummary } from "../github/summary.js";
import type { PullRequest } from "./event.js";
import type { Job } from "./job.js";
import { log, notify } from "./log.js";

export interface Contribution {
  pull: PullRequest;
  diff: ChangedFile[];
  conversation: Conversation;
  /** Absent when the head's lines are not known. */
  onHead?: Report;
  summary: string;
  /** Without news, an earlier summary is brought up to date and no new one is posted. */
  hasNews: boolean;
}

const REVIEW_BODY = "specgate commented on this commit's specs. Each comment goes away once its finding is mended.";

/** Brings the review and the summary comment up to date. A refusal is told in the log, and changes no verdict. */
export async function contribute(
  job: Job,
  { pull, diff, conversation, onHead, summary, hasNews }: Contribution,
): Promise<void> {
  const { inputs } = job;
  const github = job.github();
  const shared = { number: pull.number, instance: instanceOf(job), conversation };

  async function review(report: Report): Promise<string | undefined> {
    const hasProblems = [...report.files, ...report.others].some(({ findings }) =>
      findings.some(({ severity }) => severity !== "notice"),
    );
    const comments = hasProblems ? (await import("./remarks.js")).toRemarks(report, diff) : [];
    const result = await syncReview(github, {
      ...shared,
      headSha: pull.headSha,
      files: diff,
      comments,
      body: REVIEW_BODY,
    });
    return result.failure;
  }

  if (inputs.review && !onHead) log("No review was written, because the head commit's files could not be read.");
  const failures = await Promise.all([
    inputs.review && onHead && review(onHead),
    inputs.comment &&
      syncSummary(github, { ...shared, body: summary, createIfAbsent: hasNews }).then(({ failure }) => failure),
  ]);
  for (const failure of failures) {
    if (failure) notify(`${failure} The verdict stands, and the job summary has every finding.`);
  }
}

/** All workflows write as one bot, so each step, and each leg of a matrix, has to know its own comments. */
function instanceOf({ event, inputs: { config, files, registry } }: Job): string {
  const { GITHUB_JOB, GITHUB_ACTION } = process.env;
  return JSON.stringify([
    event.workflowPath,
    GITHUB_JOB,
    GITHUB_ACTION,
    config,
    files,
    registry?.project,
    registry?.location,
    registry?.url,
  ]);
}
