import { setTimeout as sleep } from "node:timers/promises";
import { httpFetch } from "../http/fetch.js";
import { HttpError } from "../http/http-error.js";
import type { JsonObject, JsonValue } from "../json/value.js";
import { UserError } from "../specs/common/user-error.js";
import { clip } from "../specs/common/words.js";

export const WRITES_AT_ONCE = 10;

const MINUTE_MS = 60_000;
const RETRY_WAITS_MS = [500, 1000, 2000, 4000, 8000];
/** Google allows a project 1,200, and we may not be its only caller. */
const REQUESTS_A_MINUTE = 1000;
/** An access token lasts an hour. */
const RUN_MINUTES = 45;

export interface Clock {
  now(): number;
  sleep(ms: number): Promise<void>;
}

export interface Access {
  base: URL;
  token: string;
  clock?: Clock;
}

interface Reply {
  ok: boolean;
  status: number;
  text: string;
  /** Absent when the body is not JSON. */
  json?: JsonValue;
  retryAfterMs: number;
}

/** One run's requests to a registry: authorised, paced, retried and bounded. Each must be safe to repeat. */
export class Client {
  readonly clock: Clock;
  readonly #base: string;
  readonly #token: string;
  readonly #deadline: number;
  readonly #sentAt: number[] = [];

  constructor({ base, token, clock = { now: () => performance.now(), sleep } }: Access) {
    this.clock = clock;
    this.#base = base.origin + base.pathname.replace(/\/$/, "");
    this.#token = token;
    this.#deadline = clock.now() + RUN_MINUTES * MINUTE_MS;
  }

  /** Gives the last reply, whatever its status. Throws a UserError when there is none. */
  async send(method: string, path: string, body?: JsonObject): Promise<Reply> {
    for (let attempt = 0; ; attempt++) {
      const wait = RETRY_WAITS_MS[attempt];
      const result = await this.#sendOnce(method, path, body);
      const failed = result instanceof HttpError;
      if (wait === undefined || !(failed ? result.transient : isTransient(result.status))) {
        if (failed) throw new UserError(this.#hideToken(result.message));
        return result;
      }
      // Jitter keeps writes that failed together from coming back together.
      await this.clock.sleep(Math.max(wait * (0.75 + Math.random() / 2), failed ? 0 : result.retryAfterMs));
    }
  }

  /** The one way for a registry's words to enter a message: some servers repeat the request's headers. */
  cite(text: string): string {
    const words = clip(this.#hideToken(text).replace(/\s+/g, " ").trim(), 400);
    return words && ` It says: "${words}"`;
  }

  #hideToken(text: string): string {
    const token = this.#token;
    const inJson = JSON.stringify(token).slice(1, -1);
    const spellings = new Set([token, encodeURIComponent(token), inJson, inJson.replaceAll("/", "\\/")]);
    return [...spellings].reduce((rest, spelling) => rest.replaceAll(spelling, "[redacted]"), text);
  }

  async #sendOnce(method: string, path: string, body?: JsonObject): Promise<Reply | HttpError> {
    await this.#takeTurn();
    try {
      const response = await httpFetch(`${this.#base}/${path}`, {
        method,
        headers: { accept: "application/json", ...(body && { "content-type": "application/json" }) },
        secretHeaders: { authorization: `Bearer ${this.#token}` },
        body: body && JSON.stringify(body),
        timeoutMs: MINUTE_MS,
        // A page is 100 services of up to 150 KB, and Google indents it.
        maxBytes: 64_000_000,
      });
      const text = await response.text();
      const retryAfterMs = Math.min(Number(response.headers.get("retry-after")) * 1000 || 0, MINUTE_MS);
      return { ok: response.ok, status: response.status, text, json: parseJson(text), retryAfterMs };
    } catch (error) {
      if (error instanceof HttpError) return error;
      throw error;
    }
  }

  async #takeTurn(): Promise<void> {
    const now = this.clock.now();
    if (now > this.#deadline) {
      throw new UserError(`Registration stopped after ${RUN_MINUTES} minutes. The next run does the rest.`);
    }
    const turn = Math.max(now, (this.#sentAt.at(-REQUESTS_A_MINUTE) ?? -Infinity) + MINUTE_MS);
    this.#sentAt.push(turn);
    if (turn > now) await this.clock.sleep(turn - now);
  }
}

export function isTransient(status: number): boolean {
  return status === 408 || status === 429 || (status >= 500 && status !== 501);
}

function parseJson(text: string): JsonValue | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
