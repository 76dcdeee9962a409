import { asArray, asObject, asString, type JsonValue } from "../json/value.js";
import { UserError } from "../specs/common/user-error.js";
import { clip, count } from "../specs/common/words.js";

/** What a request is for, in the words that report its failure. */
export interface Task {
  /** Completes "Could not …". */
  goal: string;
  permission: "contents: read" | "pull-requests: read" | "pull-requests: write";
}

export type Failure =
  | { kind: "rate-limit"; wait: number }
  | { kind: "outage" | "bad-token" | "forbidden" | "not-found" | "refused"; detail: string };

interface ErrorResponse {
  status: number;
  headers: Record<string, string | undefined>;
  data: JsonValue;
}

export class GitHubError extends UserError {
  readonly kind: Failure["kind"];

  constructor(task: Task, failure: Failure) {
    super(`Could not ${task.goal}: ${explain(task, failure)}`);
    this.kind = failure.kind;
  }
}

/** For a `catch` that reports a failed request and goes on. Anything else is a bug, and is thrown again. */
export function asGitHubError(error: unknown): GitHubError {
  if (error instanceof GitHubError) return error;
  throw error;
}

/** For what may have been deleted meanwhile: a comment, or the commit before a force push. */
export async function unlessGone<Result>(request: Promise<Result>): Promise<Result | undefined> {
  try {
    return await request;
  } catch (error) {
    if (asGitHubError(error).kind === "not-found") return undefined;
    throw error;
  }
}

const KINDS = { 401: "bad-token", 403: "forbidden", 404: "not-found" } as const;

/** Sorts what Octokit threw. */
export function readFailure(error: unknown): Failure {
  const { response } = error as { response?: ErrorResponse };
  if (!response) return { kind: "outage", detail: `the connection failed${systemCodeOf(error)}` };
  const { status } = response;
  const said = messageOf(response.data);
  const wait = rateLimitWait(response, said);
  if (wait !== undefined) return { kind: "rate-limit", wait };
  const kind = status >= 500 ? "outage" : (KINDS[status as keyof typeof KINDS] ?? "refused");
  return { kind, detail: `it answered ${status}${said && ` "${clip(said, 200)}"`}` };
}

/** Such as ECONNRESET, or a certificate's fault. Octokit wraps the error of fetch, which wraps the system's. */
function systemCodeOf(error: unknown): string {
  const code = (error as { cause?: { cause?: { code?: unknown } } }).cause?.cause?.code;
  return typeof code === "string" ? ` with ${code}` : "";
}

function messageOf(data: JsonValue): string {
  const { message, errors } = asObject(data);
  const reasons = asArray(errors).map((error) => asString(error) ?? asString(asObject(error).message));
  return [asString(message), reasons[0]].filter(Boolean).join(": ");
}

/** Every answer has a reset time, so it only counts once no request remains. */
function rateLimitWait({ status, headers }: ErrorResponse, said: string): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const retryAfter = Number(headers["retry-after"]) * 1_000;
  if (retryAfter >= 0) return retryAfter;
  const reset = Number(headers["x-ratelimit-reset"]) * 1_000;
  if (headers["x-ratelimit-remaining"] === "0" && reset > 0) return Math.max(reset - Date.now(), 1_000);
  return status === 429 || /rate limit/i.test(said) ? 60_000 : undefined;
}

function explain({ permission }: Task, failure: Failure): string {
  const grant = `Give the job "${permission}" under "permissions".`;
  const forks = permission.endsWith("write") ? " A run for a fork or for Dependabot cannot have it." : "";
  switch (failure.kind) {
    case "rate-limit": {
      const minutes = Math.max(Math.ceil(failure.wait / 60_000), 1);
      return `the token has reached GitHub's rate limit. Run the job again in ${count(minutes, "minute")}.`;
    }
    case "outage":
      return `GitHub is unavailable (${failure.detail}). Run the job again.`;
    case "bad-token":
      return `GitHub does not accept the token (${failure.detail}). Check the "github-token" input.`;
    case "forbidden":
      return `GitHub denied access (${failure.detail}). ${grant}${forks}`;
    case "not-found":
      return `GitHub did not find it (${failure.detail}). It is gone, or the token lacks "${permission}".${forks}`;
    case "refused":
      return `GitHub refused the request (${failure.detail}).`;
  }
}
