import { inBatches } from "./batches.js";
import { create, type GitHub } from "./client.js";
import { type Conversation, listReviewComments } from "./conversation.js";
import { asGitHubError, type Task } from "./failure.js";
import { ownComments, sign } from "./marker.js";
import type { Draft } from "./remarks.js";

export interface ReviewTarget {
  number: number;
  /** The commit that the remarks' lines belong to. */
  headSha: string;
  instance: string;
  conversation: Conversation;
  /** Markdown that heads the review. GitHub never deletes it, so it should stay true after the fixes. */
  body: string;
}

const POSTING: Task = { goal: "post the review", permission: "pull-requests: write" };
/** Enough to single out one comment among thirty. */
const MAX_ATTEMPTS = 11;

/** Posts one review. GitHub refuses all of it for one bad comment, and does not say which: then each half is tried. */
export async function postReview(
  github: GitHub,
  target: ReviewTarget,
  drafts: Draft[],
): Promise<{ posted: Draft[]; failure?: string }> {
  const posted: Draft[] = [];
  const waiting = drafts.length > 0 ? [drafts] : [];
  let failure: string | undefined;
  for (let attempts = 0; attempts < MAX_ATTEMPTS; attempts++) {
    const batch = waiting.shift();
    if (!batch) break;
    try {
      await submit(github, target, batch);
      posted.push(...batch);
    } catch (error) {
      const { kind, message } = asGitHubError(error);
      failure = message;
      if (kind !== "refused") break;
      if (batch.length > 1) waiting.unshift(...inBatches(batch, Math.ceil(batch.length / 2)));
    }
  }
  return { posted, failure: posted.length < drafts.length ? failure : undefined };
}

function submit(github: GitHub, target: ReviewTarget, drafts: readonly Draft[]): Promise<void> {
  const { number, headSha, instance, body } = target;
  const comments = drafts.map(({ remark: { path, key }, lines: { startLine, endLine }, text }) => ({
    path,
    body: sign(instance, { key, text }),
    line: endLine,
    side: "RIGHT",
    ...(startLine < endLine && { start_line: startLine, start_side: "RIGHT" }),
  }));
  return create(
    github,
    POSTING,
    (rest, scope) =>
      rest.pulls.createReview({ ...scope, pull_number: number, commit_id: headSha, event: "COMMENT", body, comments }),
    () => hasArrived(github, target, drafts),
  );
}

/** An older comment with the same key proves nothing: it is the one that this review replaces. */
async function hasArrived(github: GitHub, target: ReviewTarget, drafts: readonly Draft[]): Promise<boolean> {
  const { viewer, reviewComments } = target.conversation;
  const older = new Set(reviewComments.map(({ id }) => id));
  const ours = ownComments(await listReviewComments(github, target.number), { viewer, instance: target.instance });
  return ours.some(({ id, key }) => !older.has(id) && drafts.some(({ remark }) => remark.key === key));
}
