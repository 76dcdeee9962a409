import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { listen } from "./listen.js";

export const MODERN = "2026-07-28";
const META = "io.modelcontextprotocol/";

export const tool = (name) => ({ name, description: `Looks up ${name}.`, inputSchema: { type: "object" } });
export const ODD_TOOLS = [{ ...tool("vendor"), "x-cost": 3, annotations: { own: true } }, { name: 7 }, "no tool"];

/** The result of "tools/list" for a cursor. Also: "hang" never answers, "crash" dies, "failing" answers with an error. */
const PAGES = {
  paging: (cursor = "0") => ({ tools: [tool(`page-${cursor}`)], ...(cursor < 2 && { nextCursor: `${+cursor + 1}` }) }),
  invalid: () => ({ tools: ODD_TOOLS, nextCursor: null }),
  endless: (cursor = "0") => ({ tools: [], nextCursor: `${+cursor + 1}` }),
  repeating: () => ({ tools: [tool("again")], nextCursor: "same" }),
  "empty-cursor-ends": () => ({ tools: [tool("only")], nextCursor: "" }),
  "empty-cursor-leads-on": (cursor) =>
    cursor === "" ? { tools: [tool("b")] } : { tools: [tool("a")], nextCursor: "" },
  "no-list": () => ({}),
  huge: () => ({ tools: [{ ...tool("huge"), description: "x".repeat(11_000_000) }] }),
  "huge-in-all": (cursor = "") => ({ tools: ["x".repeat(4_000_000)], nextCursor: `${cursor}+` }),
  deep: () => ({ tools: JSON.parse("[".repeat(300) + "]".repeat(300)) }),
  environment: () => ({ tools: Object.keys(process.env).map(tool) }),
};

/** One connection of a server that speaks only `version`, and holds its client to that version's rules. */
export function session(behaviour, version, crash) {
  const capabilities = { tools: {} };
  const cacheable = { resultType: "complete", ttlMs: 0, cacheScope: "private" };
  let initialized = false;

  function answer(method, params, credentials) {
    const refuse = (code, message, data) => ({ error: { code, message, data } });
    if (version >= MODERN) {
      const requested = params._meta?.[`${META}protocolVersion`] ?? params.protocolVersion;
      if (requested !== version) return refuse(-32022, "Unsupported version", { supported: [version], requested });
      if (method === "server/discover") return { result: { ...cacheable, supportedVersions: [version], capabilities } };
    } else if (method === "initialize") {
      return { result: { protocolVersion: version, capabilities, serverInfo: { name: "small", version: "1" } } };
    } else if (!initialized) return refuse(-32600, "Not initialized");
    if (method !== "tools/list" || behaviour === "no-tools") return refuse(-32601, "Method not found");
    if (behaviour === "failing") return refuse(-32603, `No database for ${credentials}`);
    if (behaviour === "crash") return void crash();
    if (behaviour === "hang") return undefined;
    return { result: { ...(version >= MODERN && cacheable), ...PAGES[behaviour](params.cursor) } };
  }

  return ({ id, method, params = {} }, credentials) => {
    if (method === "notifications/initialized") initialized = true;
    const reply = id === undefined ? undefined : answer(method, params, credentials);
    return reply && { jsonrpc: "2.0", id, ...reply };
  };
}

/** `{ command, args }` for a small server on stdio. See small-mcp-stdio.js for `pidFile`. */
export function smallCommand(behaviour, { version = "2025-11-25", pidFile } = {}) {
  const entry = fileURLToPath(new URL("small-mcp-stdio.js", import.meta.url));
  return { command: process.execPath, args: [entry, behaviour, version, ...(pidFile ? [pidFile] : [])] };
}

/**
 * A small server on streamable HTTP, which answers in JSON or, with `stream`, in events. With `authorization` it
 * demands that header. Resolves to `{ url, calls, close }`; `calls` lists the methods that it received.
 */
export async function startSmallServer(behaviour, { version = "2025-11-25", stream = false, authorization } = {}) {
  const calls = [];
  let current;
  const answer = session(behaviour, version, () => current.write(" ", () => current.destroy()));
  const peer = await listen(async (request, response) => {
    const credentials = request.headers.authorization;
    if (authorization && credentials !== authorization) return response.writeHead(401).end(`Not ${credentials}`);
    if (request.url !== "/mcp") return response.writeHead(404).end();
    const message = request.method === "POST" ? JSON.parse(await text(request)) : { method: request.method };
    calls.push(message.method);
    current = response.setHeader("content-type", stream ? "text/event-stream" : "application/json");
    if (version < MODERN) response.setHeader("mcp-session-id", "1");
    const reply = answer(message, credentials?.split(" ").at(-1));
    if (message.id === undefined) return response.writeHead(request.method === "GET" ? 405 : 202).end();
    if (!reply) return;
    const body = JSON.stringify(reply);
    if (reply.error?.code === -32022) response.writeHead(400, { "content-type": "application/json" }).end(body);
    else response.end(stream ? `data: ${body}\n\n` : body);
  });
  return { url: `${peer.url}/mcp`, calls, close: peer.close };
}
