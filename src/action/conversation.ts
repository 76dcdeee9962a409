import { everyFile, hasProblems, type Report } from "../gate/report.js";
import type { ChangedFile } from "../github/changes.js";
import { type Conversation, readConversation } from "../github/conversation.js";
import type { Remark } from "../github/remarks.js";
import { type ReviewResult, syncReview } from "../github/review.js";
import { syncSummary } from "../github/summary.js";
import { count } from "../specs/common/words.js";
import type { Job } from "./job.js";
import { log, notify } from "./log.js";
import type { Verdict } from "./verdict.js";

const REVIEW_BODY = "specgate commented on this commit's specs. Each comment goes away once its finding is mended.";
/** In characters. GitHub takes 65,536, and the marker needs some. */
const COMMENT_BUDGET = 65_000;

/** What has been said on the pull request so far, if this run is to say anything. */
export async function listen({ event: { pull }, inputs, github }: Job): Promise<Conversation | undefined> {
  return pull && (inputs.review || inputs.comment) ? readConversation(github(), pull.number) : undefined;
}

/** Brings the review and the summary comment up to date. A refusal is told in the log, and changes no verdict. */
export async function contribute(job: Job, verdict: Verdict, conversation: Conversation): Promise<void> {
  const { inputs, event, github } = job;
  const { diff, onHead, isTouched, passed } = verdict;
  if (!event.pull || !diff) return log("The pull request has a newer commit, whose run will write the comments.");
  if (inputs.review && !onHead) log("No review was written, because the head commit's files could not be read.");

  const target = { number: event.pull.number, headSha: event.pull.headSha, instance: instanceOf(job), conversation };
  const comments = inputs.review && onHead ? await remarksOn(onHead, diff) : undefined;
  const body = inputs.comment ? verdict.summary(COMMENT_BUDGET) : undefined;
  const [review, summary] = await Promise.all([
    comments && syncReview(github(), { ...target, files: diff, comments, body: REVIEW_BODY }),
    body ? syncSummary(github(), { ...target, body, createIfAbsent: isTouched || !passed }) : undefined,
  ]);
  if (review && !review.failure) log(reviewInWords(review));
  if (summary && !summary.failure) log(`Summary comment: ${summary.outcome}.`);
  // The two mostly fail for one reason, and a step has few annotations.
  const failure = review?.failure ?? summary?.failure;
  if (failure) notify(`${failure} The verdict stands, and the log has every finding.`);
}

function reviewInWords({ posted, edited, deleted, unplaced }: ReviewResult): string {
  const rest = unplaced.length > 0 ? ` Outside the diff or past the limit: ${count(unplaced.length, "finding")}.` : "";
  return `Review comments: ${posted} posted, ${edited} edited, ${deleted} deleted.${rest}`;
}

async function remarksOn(report: Report, diff: readonly ChangedFile[]): Promise<Remark[]> {
  return everyFile(report).some(hasProblems) ? (await import("./remarks.js")).toRemarks(report, diff) : [];
}

/** All workflows write as one bot, so each step, and each leg of a matrix, has to know its own comments. */
function instanceOf({ event, inputs: { config, files, ignore, live, instance, registry } }: Job): string {
  const { GITHUB_JOB, GITHUB_ACTION } = process.env;
  const destination = [registry?.project, registry?.location, registry?.url];
  // Not `vars` or the live URLs: a preview's address changes with each commit, and would strand the old comments.
  const leg = { ignore, live: live.size > 0 ? [...live.keys()] : undefined, instance };
  return JSON.stringify([event.workflowPath, GITHUB_JOB, GITHUB_ACTION, config, files, ...destination, leg]);
}
