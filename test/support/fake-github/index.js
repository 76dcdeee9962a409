import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { answerGraphql } from "./graphql.js";
import { Refusal } from "./refusal.js";
import { answerRest } from "./rest.js";
import { State } from "./state.js";

const SETTINGS = {
  /** Milliseconds before each answer. */
  latency: 0,
  /** The login that the token writes as. */
  viewer: "github-actions[bot]",
  /** A fork's run has "pull-requests": "read". */
  permissions: { contents: "read", "pull-requests": "write" },
  maxPullFiles: 3_000,
  /** GitHub gives no total here, so a client only notices a cut at 300. */
  maxComparedFiles: 300,
  maxTreeEntries: 100_000,
  /** A longer patch is left out, and its file takes no comment. */
  maxPatchLength: 100_000,
  /** Of a blob's text in GraphQL. */
  maxTextBytes: 512_000,
};

/** Serves a repository of ../repository.js on loopback, by GitHub's rules. Call `close` when done. */
export async function startFakeGitHub(repository, settings) {
  const fake = new FakeGitHub();
  fake.reset(repository, settings);
  await fake.listen();
  return fake;
}

class FakeGitHub {
  token = "token-of-the-job";
  /** `{ method, path, url, body, isWrite, roundTrip, status, answer }`, in order of arrival. */
  requests = [];
  #server = createServer((request, response) => this.#serve(request, response));
  #state;
  #faults;

  async listen() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    this.env = { GITHUB_API_URL: this.url, GITHUB_GRAPHQL_URL: `${this.url}/graphql`, GITHUB_SERVER_URL: this.url };
  }

  async close() {
    this.#server.close();
    this.#server.closeAllConnections();
    await once(this.#server, "close");
  }

  /** Starts afresh at the same address. `settings` can also be changed between requests. */
  reset(repository, settings = {}) {
    this.settings = { ...structuredClone(SETTINGS), ...settings };
    this.#state = new State(repository, this.settings);
    this.#faults = [];
    this.clearLog();
  }

  clearLog() {
    this.requests = [];
  }

  /** The logged requests that tried to change something, refused ones included. */
  get writes() {
    return this.requests.filter(({ isWrite }) => isWrite);
  }

  /** The longest chain of logged requests, each sent after the last was answered. It needs `latency` to be exact. */
  get roundTrips() {
    return longestChain(this.requests);
  }

  reviews(pull) {
    return this.#state.reviews.filter(({ number }) => number === pull.number);
  }

  reviewComments(pull) {
    return this.#state.listReviewComments(pull);
  }

  issueComments(pull) {
    return this.#state.listIssueComments(pull);
  }

  addIssueComment(pull, body, login = "reviewer") {
    return this.#state.addIssueComment(pull, body, login);
  }

  /** `comment` is `{ path, line, body }`. */
  addReviewComment(pull, comment, login = "reviewer") {
    this.#state.addReview(pull, { event: "COMMENT", body: "A review.", comments: [comment] }, login);
    return this.reviewComments(pull).at(-1);
  }

  addReply(comment, body, login = "reviewer") {
    return this.#state.addReply(comment.id, body, login);
  }

  deleteComment({ id, path }) {
    this.#state.delete(path ? this.#state.reviewComments : this.#state.issueComments, id);
  }

  /**
   * Breaks requests. `match` is a pattern for "METHOD /path", or a function of the logged request.
   *
   * - `nth`, `times`: the first match to break, and how many in a row. By default all.
   * - `status`, `headers`, `body`: the answer, 502 by default.
   * - `connection`: "drop" it, "hang" without an answer, or "cut" the real answer in half.
   * - `afterEffect`: carry the request out first.
   */
  fail(match, fault = {}) {
    const matches = typeof match === "function" ? match : ({ method, path }) => match.test(`${method} ${path}`);
    this.#faults.push({ matches, seen: 0, nth: 1, times: Infinity, ...fault });
  }

  /** As `fail`: the hourly limit, or a secondary one if `retryAfter` gives its seconds. */
  rateLimit(match, { retryAfter, ...fault } = {}) {
    const [message, headers] =
      retryAfter === undefined
        ? ["API rate limit exceeded for installation", { "x-ratelimit-remaining": 0 }]
        : ["You have exceeded a secondary rate limit", { "retry-after": retryAfter }];
    this.fail(match, { status: 403, headers, body: { message }, ...fault });
  }

  async #serve(incoming, response) {
    const request = this.#log(incoming, await text(incoming).catch(() => ""));
    const [state, fault] = [this.#state, this.#faultFor(request)];
    if (this.settings.latency > 0) await sleep(this.settings.latency);
    const takesEffect = !fault || fault.afterEffect || fault.connection === "cut";
    const real = takesEffect && this.#answer(state, request, incoming.headers.authorization);
    if (fault?.connection === "hang") return;
    const broken = fault && fault.connection !== "cut" && { status: 502, body: { message: "Server Error" }, ...fault };
    const { status = 200, headers, body } = broken || real;
    Object.assign(request, { status, answer: body });
    if (fault?.connection === "drop") return response.destroy();

    response.writeHead(status, {
      "content-type": "application/json; charset=utf-8",
      "x-ratelimit-remaining": 999,
      "x-ratelimit-reset": Math.floor(Date.now() / 1_000) + 3_600,
      ...headers,
    });
    const json = JSON.stringify(body);
    if (fault?.connection === "cut") response.write(json.slice(0, json.length / 2), () => response.destroy());
    else response.end(json);
  }

  #log({ method, url: target }, sent) {
    const url = new URL(target, this.url);
    const path = decodeURIComponent(url.pathname);
    const body = sent ? JSON.parse(sent) : undefined;
    const isWrite = path === "/graphql" ? body.query.startsWith("mutation") : method !== "GET";
    const roundTrip = longestChain(this.requests.filter(({ status }) => status)) + 1;
    this.requests.push({ method, path, url, body, isWrite, roundTrip });
    return this.requests.at(-1);
  }

  #faultFor(request) {
    const matching = this.#faults.filter(({ matches }) => matches(request));
    for (const fault of matching) fault.seen++;
    return matching.find(({ seen, nth, times }) => seen >= nth && seen < nth + times);
  }

  #answer(state, request, authorization) {
    try {
      if (authorization?.split(" ")[1] !== this.token) throw new Refusal(401, "Bad credentials");
      return request.path === "/graphql" ? answerGraphql(state, request) : answerRest(state, request);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { status: error.status, body: { message: error.message, errors: error.errors } };
    }
  }
}

function longestChain(requests) {
  return requests.reduce((longest, { roundTrip }) => Math.max(longest, roundTrip), 0);
}
