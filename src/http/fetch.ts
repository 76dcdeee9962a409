import { fetch, type Response as UndiciResponse } from "undici";
import { count, formatNumber } from "../specs/common/words.js";
import { parseHttpUrl, showUrl } from "./address.js";
import { explainFailure, HttpError } from "./http-error.js";
import { dispatcherFor } from "./proxy.js";
import { type HeaderValues, secretsFor } from "./secrets.js";

const TIMEOUT_MS = 30_000;
const MAX_BYTES = 10_000_000;
const MAX_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export interface HttpRequest {
  method?: string;
  headers?: HeaderValues;
  /** Sent only to the URL's own origin, and over plain http only to loopback. */
  secretHeaders?: HeaderValues;
  body?: string;
  /** For the whole exchange: every redirect, and the body to its last byte. */
  timeoutMs?: number;
  /** For the body, after decompression. */
  maxBytes?: number;
  /** Follow a redirect to another origin, without the secrets. By default it is refused. */
  followOtherOrigins?: boolean;
  signal?: AbortSignal;
}

/**
 * `fetch` within limits, through the proxy that the environment names. Any status is a reply. The call, and the
 * reading of the reply's body, fail with an HttpError, or with the reason of the caller's own signal.
 */
export async function httpFetch(address: string | URL, request: HttpRequest = {}): Promise<Response> {
  const url = parseHttpUrl(address);
  if (!url) throw new HttpError("The address is not a URL. It has to start with https:// or http://.");
  const signal = withDeadline(url, request);
  const explain = (error: unknown): unknown => (signal.aborted ? signal.reason : explainFailure(error, url));

  const reply = await followRedirects(url, request, signal).catch((error) => Promise.reject(explain(error)));
  const body = reply.body && limited(reply.body, url, request.maxBytes ?? MAX_BYTES, explain);
  // The constructor refuses the statuses from 600 up, which servers do send, and has no way to set the URL.
  return Object.defineProperties(new Response(body, { headers: [...reply.headers] }), {
    status: { value: reply.status },
    ok: { value: reply.ok },
    url: { value: reply.url },
  });
}

/** AbortSignal.timeout would not word its reason, and Node 20 may collect one that only AbortSignal.any holds. */
function withDeadline(url: URL, { timeoutMs = TIMEOUT_MS, signal }: HttpRequest): AbortSignal {
  const deadline = new AbortController();
  const message = `${showUrl(url)} did not answer in full within ${count(timeoutMs / 1000, "second")}. Try again.`;
  setTimeout(() => deadline.abort(new HttpError(message, { transient: true })), timeoutMs).unref();
  return signal ? AbortSignal.any([signal, deadline.signal]) : deadline.signal;
}

async function followRedirects(start: URL, request: HttpRequest, signal: AbortSignal): Promise<UndiciResponse> {
  const secrets = secretsFor(start, request.secretHeaders ?? {});
  let url = start;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    // Once dropped they stay dropped: another origin must not choose where ours receives them.
    if (url.origin !== start.origin) secrets.clear();
    const headers = new Headers({ "user-agent": "specgate", ...request.headers });
    for (const [name, value] of secrets) headers.set(name, value);
    const reply = await fetch(url.origin + url.pathname + url.search, {
      method: request.method,
      headers: [...headers],
      body: request.body,
      redirect: "manual",
      dispatcher: dispatcherFor(url, signal),
      signal,
    });
    if (!REDIRECTS.has(reply.status) || !reply.headers.has("location")) return reply;
    await reply.body?.cancel();
    url = redirectTarget(url, reply, request);
  }
  throw new HttpError(`${showUrl(start)} redirects more than ${MAX_REDIRECTS} times. Look for a loop.`);
}

function redirectTarget(from: URL, reply: UndiciResponse, { method = "GET", followOtherOrigins }: HttpRequest): URL {
  const to = parseHttpUrl(reply.headers.get("location") ?? "", from);
  if (!to) throw new HttpError(`${showUrl(from)} redirects to something that is no http or https URL.`);
  const refusal = (why: string): HttpError =>
    new HttpError(`${showUrl(from)} redirects to ${showUrl(to)}, ${why}. If you trust it, use that address.`);

  if (from.protocol === "https:" && to.protocol === "http:") throw refusal("which is plain http");
  if (to.origin !== from.origin && !followOtherOrigins) throw refusal("which is another origin");
  // A write that turned into a GET would seem to have succeeded.
  if (method !== "GET" && reply.status < 307) throw refusal(`with status ${reply.status}, which drops the ${method}`);
  return to;
}

function limited(
  body: ReadableStream<Uint8Array>,
  url: URL,
  maxBytes: number,
  explain: (error: unknown) => unknown,
): ReadableStream<Uint8Array> {
  const reader = body.getReader();
  let bytes = 0;
  return new ReadableStream({
    async pull(controller): Promise<void> {
      const { done, value } = await reader.read().catch((error) => Promise.reject(explain(error)));
      if (done) return controller.close();
      bytes += value.byteLength;
      if (bytes <= maxBytes) return controller.enqueue(value);
      await reader.cancel();
      const limit = `${formatNumber(maxBytes)} bytes`;
      throw new HttpError(`The reply of ${showUrl(url)} is over the limit of ${limit}. Check the address.`);
    },
    cancel: (reason) => reader.cancel(reason),
  });
}
