import { unescape as percentDecode } from "node:querystring";
import {
  type FetchLike,
  InsufficientScopeError,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { showUrl } from "../http/address.js";
import { httpFetch } from "../http/fetch.js";
import { type HeaderValues, secretsFor } from "../http/secrets.js";
import type { UserError } from "../specs/common/user-error.js";
import { explainMcpFailure, userErrorIn } from "./mcp-failure.js";
import { LIST_TIMEOUT_MS, listTools, MAX_LIST_BYTES, type PulledTools } from "./mcp-session.js";
import { type PullOptions, serverUrl, statusError } from "./remote.js";

const GOODBYE_MS = 2000;
const WRONG_ENDPOINT =
  'Give the URL of a streamable HTTP endpoint, which often ends in "/mcp" and never uses the older SSE transport.';

/** Every tool of the server at a streamable HTTP endpoint, as it was sent. For a command, see pull-command.ts. */
export async function pullTools(source: { url: string }, options: PullOptions = {}): Promise<PulledTools> {
  const url = serverUrl(source.url);
  const name = showUrl(url);
  const { headers = {}, timeoutMs = LIST_TIMEOUT_MS } = options;
  const secrets = secretTexts(url, headers);
  try {
    return await listTools({ name, open: (abandon) => openTransport(url, headers, timeoutMs, abandon) }, timeoutMs);
  } catch (error) {
    if (error instanceof SdkHttpError) throw statusError(url, error.status, WRONG_ENDPOINT);
    if (error instanceof InsufficientScopeError) throw statusError(url, 403, WRONG_ENDPOINT);
    throw explainMcpFailure(error, name, secrets);
  }
}

function openTransport(
  url: URL,
  secretHeaders: HeaderValues,
  timeoutMs: number,
  abandon: (error: UserError) => void,
): Transport {
  const fetch: FetchLike = async (address, init = {}) => {
    const { method, signal } = init;
    const headers = Object.fromEntries(new Headers(init.headers));
    // A GET that resumes no reply only opens a stream for notifications. 405 is how a server says it has none.
    if (method === "GET" && !headers["last-event-id"]) return new Response(null, { status: 405 });
    const body = typeof init.body === "string" ? init.body : undefined;
    const limits = method === "DELETE" ? { timeoutMs: GOODBYE_MS } : { timeoutMs, maxBytes: MAX_LIST_BYTES };
    return httpFetch(address, { method, headers, secretHeaders, body, signal: signal ?? undefined, ...limits });
  };
  const transport = new SessionEndingTransport(url, { fetch });
  transport.onerror = (error): void => {
    const failure = userErrorIn(error);
    if (failure) abandon(failure);
  };
  return transport;
}

class SessionEndingTransport extends StreamableHTTPClientTransport {
  /** Ending the session frees the server's memory. It is a courtesy, so its failure is not ours. */
  override async close(): Promise<void> {
    await this.terminateSession().catch(() => {});
    await super.close();
  }
}

/** Longest first, and each word too, since a server may quote a token without its "Bearer". */
function secretTexts(url: URL, headers: HeaderValues): string[] {
  const values = [...secretsFor(url, headers).values(), percentDecode(url.password), ...url.searchParams.values()];
  const texts = values.flatMap((value) => [value, ...value.split(" ").slice(1)]);
  return texts.filter((text) => text !== "").sort((a, b) => b.length - a.length);
}
