import { type GitHub, send, tryGraphql } from "./client.js";
import { asGitHubError, type Task } from "./failure.js";
import type { LineRange } from "./hunks.js";
import { readPages } from "./pages.js";

export interface Comment {
  id: number;
  /** Absent when the account was deleted. */
  author?: string;
  body: string;
}

export interface ReviewComment extends Comment {
  nodeId: string;
  path: string;
  /** Where it sits on the head. Absent once it is outdated. */
  lines?: LineRange;
  /** The comment that opens its thread, if this is a reply. */
  replyTo?: number;
}

export interface Conversation {
  /** The login that the token writes as. */
  viewer: string;
  reviewComments: ReviewComment[];
  issueComments: Comment[];
  /** Why the comments could not be read. Nothing is written then, since it might be there already. */
  failure?: string;
}

const JOB_TOKEN_LOGIN = "github-actions[bot]";
const READING: Task = { goal: "read the comments of the pull request", permission: "pull-requests: read" };

/** Never rejects for a failed request: the verdict does not depend on comments. */
export async function readConversation(github: GitHub, number: number): Promise<Conversation> {
  try {
    const [viewer, reviewComments, issueComments] = await Promise.all([
      readViewer(github),
      listReviewComments(github, number),
      listIssueComments(github, number),
    ]);
    return { viewer, reviewComments, issueComments };
  } catch (error) {
    return { viewer: JOB_TOKEN_LOGIN, reviewComments: [], issueComments: [], failure: asGitHubError(error).message };
  }
}

/** `GET /user` comes second, for it answers a person's token but refuses the job's and an app's. */
async function readViewer(github: GitHub): Promise<string> {
  const data = await tryGraphql<{ viewer?: { login: string } }>(github, "query { viewer { login } }");
  if (data?.viewer) return data.viewer.login;
  return send(github, READING, (rest, { request }) => rest.users.getAuthenticated({ request })).then(
    (user) => user.data.login,
    () => JOB_TOKEN_LOGIN,
  );
}

export async function listReviewComments(github: GitHub, number: number): Promise<ReviewComment[]> {
  const comments = await readPages(
    github,
    READING,
    (paging) => (rest, scope) => rest.pulls.listReviewComments({ ...scope, ...paging, pull_number: number }),
  );
  return comments.map((comment) => ({
    id: Number(comment.id),
    author: comment.user?.login,
    body: comment.body,
    nodeId: comment.node_id,
    path: comment.path,
    lines: comment.line ? { startLine: comment.start_line ?? comment.line, endLine: comment.line } : undefined,
    replyTo: comment.in_reply_to_id ?? undefined,
  }));
}

export async function listIssueComments(github: GitHub, number: number): Promise<Comment[]> {
  const comments = await readPages(
    github,
    READING,
    (paging) => (rest, scope) => rest.issues.listComments({ ...scope, ...paging, issue_number: number }),
  );
  return comments.map(({ id, user, body = "" }) => ({ id: Number(id), author: user?.login, body }));
}
