import { describe, expect, test } from "vitest";
import { firstDifference } from "../../src/live/drift.js";
import { pullToolsFromCommand } from "../../src/live/pull-command.js";
import { pullTools } from "../../src/live/pull-tools.js";
import { UserError } from "../../src/specs/common/user-error.js";
import { during, serve } from "../http/serve.js";
import { referenceCommand, startEverythingOverHttp } from "../support/peers/reference-servers.js";
import { MODERN, ODD_TOOLS, smallCommand, startSmallServer, tool } from "../support/peers/small-mcp.js";

const overHttp = async (behaviour, server = {}, options = {}) =>
  pullTools(await during(startSmallServer(behaviour, server)), options);
const overStdio = (behaviour, server = {}, options = {}) =>
  pullToolsFromCommand(smallCommand(behaviour, server), options);
const overEvents = (behaviour, server = {}, options = {}) => overHttp(behaviour, { ...server, stream: true }, options);

async function messageOf(pulling) {
  const error = await pulling.catch((error) => error);
  expect(error).toBeInstanceOf(UserError);
  return error.message;
}

describe("reference servers", () => {
  test.each([
    ["filesystem", "read_text_file"],
    ["memory", "create_entities"],
  ])("%s", async (server, name) => {
    const { tools } = await pullToolsFromCommand(referenceCommand(server));
    expect(tools).toContainEqual(expect.objectContaining({ name, inputSchema: expect.any(Object) }));
  });

  test("everything lists the same tools on both transports", async () => {
    const [fromCommand, fromUrl] = await Promise.all([
      pullToolsFromCommand(referenceCommand("everything")),
      during(startEverythingOverHttp()).then((server) => pullTools(server)),
    ]);
    expect(fromUrl.tools).toContainEqual(expect.objectContaining({ name: "echo" }));
    expect(firstDifference(fromCommand, fromUrl)).toBeUndefined();
  });
});

describe.each([
  ["stdio", overStdio],
  ["HTTP", overHttp],
  ["HTTP with events", overEvents],
])("%s", (_, pull) => {
  test.each(["2025-03-26", "2025-11-25", MODERN])("follows every page of a %s server", async (version) => {
    expect(await pull("paging", { version })).toEqual({ tools: ["page-0", "page-1", "page-2"].map(tool) });
  });

  test.each(["2025-11-25", MODERN])("keeps the unknown fields and invalid tools of a %s server", async (version) => {
    expect(await pull("invalid", { version })).toEqual({ tools: ODD_TOOLS });
  });

  test("refuses a huge reply", async () => {
    expect(await messageOf(pull("huge"))).toContain("over the limit of 10,000,000 bytes");
  });

  test("gives up on a server that hangs", async () => {
    expect(await messageOf(pull("hang", {}, { timeoutMs: 300 }))).toContain(
      "did not list its tools within 0.3 seconds",
    );
  });

  test("names the versions of a server that is too new", async () => {
    expect(await messageOf(pull("paging", { version: "2099-01-01" }))).toContain('speaks only MCP "2099-01-01"');
  });
});

describe("paging", () => {
  test.each([
    ["empty-cursor-ends", ["only"]],
    ["empty-cursor-leads-on", ["a", "b"]],
  ])("%s", async (behaviour, names) => {
    expect(await overHttp(behaviour)).toEqual({ tools: names.map(tool) });
  });

  test.each([
    ["endless", "still had more tools after 1,000 pages"],
    ["repeating", 'the same "nextCursor" twice'],
    ["huge-in-all", "more than 10,000,000 bytes of tools"],
    ["deep", "more than 200 levels deep"],
    ["no-list", 'no "tools" array'],
    ["no-tools", "an MCP server with tools"],
  ])("%s is refused", async (behaviour, words) => {
    expect(await messageOf(overStdio(behaviour))).toContain(words);
  });
});

describe("only over HTTP", () => {
  const authorization = "Bearer open-sesame";

  test("sends the header, asks for nothing but the list, and ends its session", async () => {
    const server = await during(startSmallServer("invalid", { authorization }));
    await pullTools(server, { headers: { authorization } });
    expect(server.calls).toEqual(["initialize", "notifications/initialized", "tools/list", "DELETE"]);
  });

  test.each([
    ["paging", "Bearer wrong-sesame", "answered 401 Unauthorized. It wants credentials"],
    ["failing", authorization, 'error -32603, "No database for [redacted]"'],
  ])("does not repeat a header that the server repeats: %s", async (behaviour, sent, words) => {
    const message = await messageOf(overHttp(behaviour, { authorization }, { headers: { authorization: sent } }));
    expect(message).toContain(words);
    expect(message).not.toContain("sesame");
  });

  test("a login in the URL is sent, and not shown", async () => {
    const { url } = await during(startSmallServer("failing", { authorization: `Basic ${btoa("me:sesame")}` }));
    expect(await messageOf(pullTools({ url: url.replace("//", "//me:sesame@") }))).toBe(
      `${url} answered with error -32603, "No database for [redacted]". Look at its log.`,
    );
  });

  test.each([false, true])("reports a crash in the middle of a reply (events: %s)", async (stream) => {
    expect(await messageOf(overHttp("crash", { stream }))).toContain("broke before the reply was complete");
  });

  test.each([
    [404, "text/plain", 'often ends in "/mcp"'],
    [503, "text/plain", "answered 503 Service Unavailable"],
    [200, "text/html", "not in MCP"],
    [200, "application/json", "not in MCP"],
  ])("explains a %i of type %s", async (status, type, words) => {
    const server = await serve((_, response) => response.writeHead(status, { "content-type": type }).end("<p>"));
    expect(await messageOf(pullTools(server))).toContain(words);
  });

  test("reports a server that has stopped", async () => {
    const server = await startSmallServer("paging");
    await server.close();
    expect(await messageOf(pullTools(server))).toContain(`Could not reach ${server.url}`);
  });
});
