import { create, type GitHub, send } from "./client.js";
import { type Comment, type Conversation, listIssueComments } from "./conversation.js";
import { asGitHubError, type Task, unlessGone } from "./failure.js";
import { ownComments, sign } from "./marker.js";

interface Summary {
  number: number;
  /** Tells this use of the action from others that write with the same token. */
  instance: string;
  conversation: Conversation;
  /** Markdown, already escaped. */
  body: string;
  /** False to bring an earlier summary up to date but start none. */
  createIfAbsent: boolean;
}

type Outcome = "created" | "updated" | "unchanged" | "absent";
type SummaryResult = { outcome: Outcome; failure?: undefined } | { outcome: "failed"; failure: string };

const KEY = "summary";
const WRITING: Task = { goal: "write the summary comment", permission: "pull-requests: write" };

/** Keeps one summary comment, edited in place. Never rejects for a failed request. */
export async function syncSummary(github: GitHub, summary: Summary): Promise<SummaryResult> {
  const { failure } = summary.conversation;
  if (failure) return { outcome: "failed", failure };
  try {
    return { outcome: await write(github, summary) };
  } catch (error) {
    return { outcome: "failed", failure: asGitHubError(error).message };
  }
}

async function write(github: GitHub, summary: Summary): Promise<Outcome> {
  const { number, instance, conversation } = summary;
  const body = sign(instance, { key: KEY, text: summary.body });
  const ours = (comments: readonly Comment[]): Comment[] =>
    ownComments(comments, { viewer: conversation.viewer, instance }).filter(({ key }) => key === KEY);

  const [current, ...twins] = ours(conversation.issueComments);
  // Two runs at once can each have created one, and the second would show its old verdict for ever.
  const [outcome] = await Promise.all([
    current && update(github, current, body),
    ...twins.map(({ id }) =>
      unlessGone(send(github, WRITING, (rest, scope) => rest.issues.deleteComment({ ...scope, comment_id: id }))),
    ),
  ]);
  if (outcome) return outcome;
  if (!summary.createIfAbsent) return "absent";
  await create(
    github,
    WRITING,
    (rest, scope) => rest.issues.createComment({ ...scope, issue_number: number, body }),
    async () => ours(await listIssueComments(github, number)).length > 0,
  );
  return "created";
}

/** Undefined when the comment has been deleted since it was read. */
async function update(github: GitHub, comment: Comment, body: string): Promise<Outcome | undefined> {
  if (comment.body === body) return "unchanged";
  const answer = await unlessGone(
    send(github, WRITING, (rest, scope) => rest.issues.updateComment({ ...scope, comment_id: comment.id, body })),
  );
  return answer && "updated";
}
