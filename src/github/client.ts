import { setTimeout as sleep } from "node:timers/promises";
import { getOctokit } from "@actions/github";
import { UserError } from "../specs/common/user-error.js";
import { type Failure, GitHubError, readFailure, type Task } from "./failure.js";

/** All in milliseconds. */
export interface Patience {
  /** For one request, with its answer. */
  request: number;
  /** Before each repeat of a request that an outage broke. */
  pauses: readonly number[];
  /** For rate limits, over the whole run. */
  rateLimit: number;
}

type Octokit = ReturnType<typeof getOctokit>;

export interface GitHub {
  octokit: Octokit;
  owner: string;
  repo: string;
  patience: Patience;
  /** Requests wait side by side, so their shared allowance is a point in time. The first rate limit sets it. */
  waitingEnds?: number;
}

interface Answer<Data> {
  status: number;
  headers: { link?: string };
  data: Data;
}

/** Makes one request. `scope` names the repository and carries the time limit: spread it into the parameters. */
export type Call<Data> = (
  rest: Octokit["rest"],
  scope: { owner: string; repo: string; request: { signal: AbortSignal } },
) => Promise<Answer<Data>>;

/** GitHub allows 100 requests at once, and asks for far fewer. */
export const CONCURRENCY = 10;

const PATIENCE: Patience = { request: 20_000, pauses: [250, 1_000], rateLimit: 60_000 };
const MAX_RATE_LIMIT_WAITS = 3;

export function connect(token: string, repository: string, patience: Patience = PATIENCE): GitHub {
  if (token === "") throw new UserError('The "github-token" input is empty. Leave it out to use the token of the job.');
  const [owner = "", repo = ""] = repository.split("/");
  // A `request` option here would replace the toolkit's proxy support. One on a single request is merged with it.
  return { octokit: getOctokit(token), owner, repo, patience };
}

/** Sends a request that is safe to repeat. Throws a `GitHubError`. */
export function send<Data>(github: GitHub, task: Task, call: Call<Data>): Promise<Answer<Data>> {
  return persist(github, task, call, github.patience.pauses);
}

/** Sends a request that must not take effect twice. A 502 can hide a success, so `exists` is asked before a repeat. */
export async function create(
  github: GitHub,
  task: Task,
  call: Call<unknown>,
  exists: () => Promise<boolean>,
): Promise<void> {
  for (let attempt = 0; ; attempt++) {
    try {
      await persist(github, task, call, []);
      return;
    } catch (error) {
      if (!(error instanceof GitHubError && error.kind === "outage")) throw error;
      const pause = github.patience.pauses[attempt];
      await sleep(pause ?? 0);
      if (await exists()) return;
      if (pause === undefined) throw error;
    }
  }
}

/** The data of a GraphQL operation that is safe to repeat, or undefined if any of it failed: callers turn to REST. */
export async function tryGraphql<Data>(
  github: GitHub,
  query: string,
  variables: Record<string, unknown> = {},
): Promise<Data | undefined> {
  // With no variable the address follows the API's, so that a token never goes to a host that did not issue it.
  const url = process.env.GITHUB_GRAPHQL_URL || "/graphql";
  try {
    const { data } = await send<{ data?: Data | null; errors?: unknown }>(
      github,
      { goal: "query GitHub", permission: "contents: read" },
      (_, { request }) => github.octokit.request({ method: "POST", url, query, variables, request }),
    );
    return data.errors ? undefined : (data.data ?? undefined);
  } catch {
    return undefined;
  }
}

async function persist<Data>(
  github: GitHub,
  task: Task,
  call: Call<Data>,
  pauses: readonly number[],
): Promise<Answer<Data>> {
  let outages = 0;
  let rateLimits = 0;
  for (;;) {
    const outcome = await attempt(github, call);
    if (!("kind" in outcome)) return outcome;
    const pause = outcome.kind === "outage" ? pauses[outages++] : undefined;
    if (pause !== undefined) await sleep(pause);
    else if (outcome.kind === "rate-limit" && rateLimits++ < MAX_RATE_LIMIT_WAITS && mayWait(github, outcome.wait))
      await sleep(outcome.wait);
    else throw new GitHubError(task, outcome);
  }
}

async function attempt<Data>(github: GitHub, call: Call<Data>): Promise<Answer<Data> | Failure> {
  const { octokit, owner, repo, patience } = github;
  const signal = AbortSignal.timeout(patience.request);
  try {
    const answer = await call(octokit.rest, { owner, repo, request: { signal } });
    // Octokit reports success, with a string as the data, when the body breaks off or is not JSON.
    if (answer.status === 204 || (typeof answer.data === "object" && answer.data !== null)) return answer;
    return { kind: "outage", detail: "its answer was cut short or was not JSON" };
  } catch (error) {
    return signal.aborted ? { kind: "outage", detail: "it did not answer in time" } : readFailure(error);
  }
}

function mayWait(github: GitHub, wait: number): boolean {
  const now = Date.now();
  github.waitingEnds ??= now + github.patience.rateLimit;
  return now + wait <= github.waitingEnds;
}
