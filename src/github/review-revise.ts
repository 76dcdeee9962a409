import pMap from "p-map";
import { inBatches } from "./batches.js";
import { type GitHub, send, tryGraphql } from "./client.js";
import { asGitHubError, type Task, unlessGone } from "./failure.js";
import type { Revision } from "./review-plan.js";

const REVISING: Task = { goal: "update a review comment", permission: "pull-requests: write" };
const BATCH_SIZE = 30;
/** GitHub's limits are tighter for writes than for reads. */
const CONCURRENT_BATCHES = 4;

/** Edits and deletes comments in bulk by GraphQL, and one by one by REST where that fails. */
export async function reviseComments(
  github: GitHub,
  revisions: readonly Revision[],
): Promise<{ done: Revision[]; failure?: string }> {
  const done: Revision[] = [];
  const left: Revision[] = [];
  await pMap(
    inBatches(revisions, BATCH_SIZE),
    async (batch) => ((await reviseInBulk(github, batch)) ? done : left).push(...batch),
    { concurrency: CONCURRENT_BATCHES },
  );
  try {
    for (const revision of left) {
      if (await unlessGone(reviseOne(github, revision))) done.push(revision);
    }
    return { done };
  } catch (error) {
    return { done, failure: asGitHubError(error).message };
  }
}

async function reviseInBulk(github: GitHub, batch: readonly Revision[]): Promise<boolean> {
  const mutations = batch.map(({ comment: { nodeId }, body }, index) => ({
    name: `m${index}`,
    ...(body === undefined
      ? { field: "deletePullRequestReviewComment", type: "DeletePullRequestReviewCommentInput", input: { id: nodeId } }
      : {
          field: "updatePullRequestReviewComment",
          type: "UpdatePullRequestReviewCommentInput",
          input: { pullRequestReviewCommentId: nodeId, body },
        }),
  }));
  const parameters = mutations.map(({ name, type }) => `$${name}: ${type}!`).join(", ");
  const fields = mutations.map(({ name, field }) => `${name}: ${field}(input: $${name}) { clientMutationId }`);
  const variables = Object.fromEntries(mutations.map(({ name, input }) => [name, input]));
  return (await tryGraphql(github, `mutation(${parameters}) { ${fields.join("\n")} }`, variables)) !== undefined;
}

function reviseOne(github: GitHub, { comment: { id }, body }: Revision): Promise<unknown> {
  return send<unknown>(github, REVISING, (rest, scope) =>
    body === undefined
      ? rest.pulls.deleteReviewComment({ ...scope, comment_id: id })
      : rest.pulls.updateReviewComment({ ...scope, comment_id: id, body }),
  );
}
