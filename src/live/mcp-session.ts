import { isDeepStrictEqual } from "node:util";
import {
  Client,
  isJSONRPCResultResponse,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  type Transport,
} from "@modelcontextprotocol/client";
import { MAX_DEPTH } from "../json/limits.js";
import type { JsonObject, JsonValue } from "../json/value.js";
import { UserError } from "../specs/common/user-error.js";
import { count, formatNumber } from "../specs/common/words.js";

export const LIST_TIMEOUT_MS = 60_000;
const MAX_PAGES = 1000;
export const MAX_LIST_BYTES = 10_000_000;

export type PulledTools = { tools: JsonValue[] };

export interface McpServer {
  /** What a message calls it. */
  name: string;
  /** Makes a new connection. A failure that no request would notice is passed to `abandon`. */
  open(abandon: (error: UserError) => void): Transport;
}

/**
 * Asks in the protocol of 2025 first, and in that of 2026-07-28 if the server declines. The other way round, some older
 * servers exit or fall silent. The order is the same on every transport, so that each shows the same list.
 */
export async function listTools(server: McpServer, timeoutMs = LIST_TIMEOUT_MS): Promise<PulledTools> {
  try {
    return await inSession(server, "legacy", timeoutMs);
  } catch (error) {
    const declined = error instanceof ProtocolError || (error instanceof SdkHttpError && error.status < 500);
    if (!declined) throw error;
    return inSession(server, "auto", timeoutMs);
  }
}

async function inSession(server: McpServer, mode: "legacy" | "auto", timeoutMs: number): Promise<PulledTools> {
  let abandon: (error: UserError) => void = () => {};
  const abandoned = new Promise<never>((_, reject) => {
    abandon = reject;
  });
  const transport = server.open(abandon);
  const late = `${server.name} did not list its tools within ${count(timeoutMs / 1000, "second")}.`;
  const timer = setTimeout(() => abandon(new UserError(`${late} Check that it is an MCP server.`)), timeoutMs);
  try {
    const listed = connect(transport, mode, timeoutMs).then((readPage) => readAllPages(readPage, server.name));
    return await Promise.race([abandoned, listed]);
  } finally {
    clearTimeout(timer);
    await transport.close();
  }
}

type ReadPage = (cursor: string | undefined) => Promise<JsonObject | undefined>;

/**
 * Takes each page off the wire. The client would strip the fields that it does not know and refuse a page with one
 * invalid tool: under 2026-07-28 it does so whatever result schema it is given.
 */
async function connect(transport: Transport, mode: "legacy" | "auto", timeout: number): Promise<ReadPage> {
  const results: JsonObject[] = [];
  transport.onmessage = (message): void => {
    if (isJSONRPCResultResponse(message)) results[0] = message.result as JsonObject;
  };
  const client = new Client({ name: "specgate", version: "1" }, { versionNegotiation: { mode } });
  await client.connect(transport, { timeout });
  return async (cursor) => {
    await client.request({ method: "tools/list", params: { cursor } }, { timeout }).catch((error) => {
      if (!(error instanceof SdkError && error.code === SdkErrorCode.InvalidResult)) throw error;
    });
    return results.pop();
  };
}

async function readAllPages(readPage: ReadPage, name: string): Promise<PulledTools> {
  const broken = (fault: string): UserError => new UserError(`${name} ${fault}. Correct its answer to "tools/list".`);
  const pages: JsonValue[][] = [];
  const cursors = new Set<string>();
  let cursor: string | undefined;
  let bytes = 0;
  while (pages.length < MAX_PAGES) {
    const { tools, nextCursor = null } = (await readPage(cursor)) ?? {};
    if (!Array.isArray(tools)) throw broken('sent a page with no "tools" array');
    if (nestsTooDeep({ tools, nextCursor })) throw broken(`nests a tool more than ${MAX_DEPTH} levels deep`);
    // MCP allows "" as a cursor, but some servers mean "no more" by it, and start again when it comes back.
    if (cursor === "" && isDeepStrictEqual(tools, pages[0])) return { tools: pages.flat() };
    pages.push(tools);
    bytes += Buffer.byteLength(JSON.stringify([tools, nextCursor]));
    if (bytes > MAX_LIST_BYTES) throw broken(`lists more than ${formatNumber(MAX_LIST_BYTES)} bytes of tools`);
    if (nextCursor === null) return { tools: pages.flat() };
    if (typeof nextCursor !== "string") throw broken('sent a "nextCursor" that is not a string');
    if (cursors.has(nextCursor)) throw broken('sent the same "nextCursor" twice, so its list never ends');
    cursors.add(nextCursor);
    cursor = nextCursor;
  }
  throw broken(`still had more tools after ${count(MAX_PAGES, "page")}`);
}

function nestsTooDeep(value: JsonValue, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth >= MAX_DEPTH || Object.values(value).some((child) => nestsTooDeep(child, depth + 1));
}
