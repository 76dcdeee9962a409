import { expect, test } from "vitest";
import { pullCard } from "../../src/live/pull-card.js";
import { during, serve } from "../http/serve.js";
import { CARD, startAgent } from "../support/peers/agent.js";

const CURRENT = "/.well-known/agent-card.json";
const LEGACY = "/.well-known/agent.json";
const jsonOf = ({ bytes }) => JSON.parse(Buffer.from(bytes).toString());

/** A site that answers each path with `[status, headers, body]`, and any other with 404. */
const site = (routes) =>
  serve((request, response) => {
    const [status, headers, body] = routes[request.url] ?? [404];
    response.writeHead(status, headers).end(body);
  });

test.each([
  ["", CURRENT],
  ["/", CURRENT],
  ["/agents/tides/", `/agents/tides${CURRENT}`],
  ["/v1/card", "/v1/card"],
  [LEGACY, LEGACY],
])("from %j finds the SDK's card at %s, with nothing to remark", async (given, path) => {
  const { url } = await during(startAgent({ path }));
  const pulled = await pullCard(url + given);
  expect(pulled).toMatchObject({ url: url + path, remarks: [] });
  expect(jsonOf(pulled)).toEqual(CARD);
});

test("an agent that also speaks 0.3 gives its own card, not the translation", async () => {
  const { url } = await during(startAgent({ speaksOlder: true }));
  expect(jsonOf(await pullCard(url))).toEqual(CARD);
});

test.each([[404], [403], [200, {}, "<html>"]])("falls back on the legacy path after a %i", async (...answer) => {
  const { url } = await site({ [CURRENT]: answer, [LEGACY]: [200, {}, "{}"] });
  const { remarks } = await pullCard(url);
  expect(remarks[0]).toMatchObject({ severity: "warning", message: expect.stringContaining(`only at ${LEGACY}`) });
});

test.each([
  [{ "content-type": "application/a2a+json; charset=utf-8", "cache-control": "no-store", etag: '"1"' }, []],
  [
    { "content-type": "text/html", "cache-control": "max-age=5" },
    [/^warning .*"text\/html"/, /^notice .*without an ETag/],
  ],
  [{}, [/^warning .*no Content-Type/, /^notice .*"max-age" or an ETag/]],
])("remarks on %j", async (headers, expected) => {
  const { url } = await site({ [CURRENT]: [200, headers, "{}"] });
  const { remarks } = await pullCard(url);
  expect(remarks.map(({ severity, message }) => `${severity} ${message}`)).toEqual(
    expected.map((pattern) => expect.stringMatching(pattern)),
  );
});

test.each([
  [{}, `${LEGACY} answered 404 Not Found`],
  [{ [CURRENT]: [401] }, `${CURRENT} answered 401 Unauthorized`],
  [{ [CURRENT]: [503], [LEGACY]: [200, {}, "{}"] }, `${CURRENT} answered 503`],
  [
    { [CURRENT]: [302, { location: "/in?s=1" }], "/in?s=1": [200, {}, "\ufeff\n<!doctype html>"] },
    "/in is an HTML page",
  ],
  [{ [CURRENT]: [200, {}, " ".repeat(1_000_001)] }, "over the limit"],
])("says why there is no card: %#", async (routes, words) => {
  await expect(pullCard((await site(routes)).url)).rejects.toThrow(words);
});

test("sends the headers and the query, and returns a URL without secrets", async () => {
  const { url } = await serve((request, response) => response.end(JSON.stringify([request.url, request.headers.key])));
  const pulled = await pullCard(`${url.replace("//", "//me:sesame@")}?k=1`, { headers: { key: "2" } });
  expect([pulled.url, jsonOf(pulled)]).toEqual([url + CURRENT, [`${CURRENT}?k=1`, "2"]]);
});

test("reports a server that hangs, one that has stopped, and an address that is none", async () => {
  const { url, close } = await serve(() => {});
  await expect(pullCard(url, { timeoutMs: 100 })).rejects.toThrow("did not answer");
  await close();
  await expect(pullCard(url)).rejects.toThrow(/Could not reach|broke/);
  await expect(pullCard("agent-card.json")).rejects.toThrow("is not a URL");
});
