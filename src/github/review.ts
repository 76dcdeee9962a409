import type { GitHub } from "./client.js";
import type { Remark } from "./remarks.js";
import { planReview, type ReviewState } from "./review-plan.js";
import { postReview, type ReviewTarget } from "./review-post.js";
import { reviseComments } from "./review-revise.js";

export interface ReviewResult {
  posted: number;
  edited: number;
  deleted: number;
  /** The remarks that have no comment: outside the diff, past the cap, or refused. */
  unplaced: Remark[];
  /** Why something could not be written. */
  failure?: string;
}

/** Brings our inline comments into line with the remarks, in one round trip. Never rejects for a failed request. */
export async function syncReview(github: GitHub, review: ReviewState & ReviewTarget): Promise<ReviewResult> {
  const { failure } = review.conversation;
  if (failure) return { posted: 0, edited: 0, deleted: 0, unplaced: [...review.comments], failure };

  const { drafts, revisions, kept } = planReview(review);
  const [posting, revising] = await Promise.all([
    postReview(github, review, drafts),
    reviseComments(github, revisions),
  ]);
  const placed = new Set([...kept, ...posting.posted.map(({ remark }) => remark)]);
  const deleted = revising.done.filter(({ body }) => body === undefined).length;
  return {
    posted: posting.posted.length,
    edited: revising.done.length - deleted,
    deleted,
    unplaced: review.comments.filter((remark) => !placed.has(remark)),
    failure: posting.failure ?? revising.failure,
  };
}
