import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { httpFetch } from "../../src/http/fetch.js";
import { serve } from "./serve.js";

const secretHeaders = { Authorization: "Bearer open-sesame", "X-Key": "let-me-in" };
const echo = async (request, response) =>
  response.end(JSON.stringify({ method: request.method, headers: request.headers, body: await text(request) }));
const redirect = (response, location, status = 307) => response.writeHead(status, { location }).end();
const read = async (url, request?) => (await httpFetch(url, request)).text();
const failure = (kind, words) => ({ transient: kind !== "refused", message: expect.stringContaining(words) });

test("sends the method, the body and both kinds of header", async () => {
  const { url } = await serve(echo);
  const reply = await httpFetch(url, { method: "PATCH", body: "한", headers: { accept: "a/b" }, secretHeaders });
  expect(await reply.json()).toMatchObject({
    method: "PATCH",
    body: "한",
    headers: { accept: "a/b", authorization: "Bearer open-sesame", "x-key": "let-me-in", "user-agent": "specgate" },
  });
});

test.each([204, 404, 429, 999])("status %i is a reply", async (status) => {
  const { url } = await serve((_, response) => response.writeHead(status, { "retry-after": "7" }).end());
  const reply = await httpFetch(url);
  expect([reply.status, reply.ok, reply.headers.get("retry-after")]).toEqual([status, status === 204, "7"]);
});

describe("secrets", () => {
  test("a login in the URL becomes a header, and is not in the reply's URL", async () => {
    const { url } = await serve(echo);
    const reply = await httpFetch(url.replace("//", "//me:p%40ss@"));
    expect(reply.url).toBe(`${url}/`);
    expect((await reply.json()).headers.authorization).toBe(`Basic ${btoa("me:p@ss")}`);
  });

  test("a message shows neither the login nor the query", async () => {
    const { url } = await serve((request) => request.socket.destroy());
    await expect(read(`${url.replace("//", "//me:sesame@")}/a?key=sesame`)).rejects.toMatchObject({
      message: `The connection to ${url}/a broke before the reply was complete. Try again.`,
    });
  });

  test("a value that no header can hold is refused without being repeated", async () => {
    const { url } = await serve(echo);
    const error = await read(url, { secretHeaders: { "x-key": "open\nsesame" } }).catch((error) => error);
    expect(error).toMatchObject(failure("refused", "line break"));
    expect(error.message).not.toContain("sesame");
  });
});

describe("redirects", () => {
  test("within the origin, keep the request and its secrets", async () => {
    const { url } = await serve((request, response) =>
      request.url === "/new" ? echo(request, response) : redirect(response, "/new"),
    );
    const reply = await httpFetch(url, { method: "POST", body: "x", secretHeaders });
    expect(reply.url).toBe(`${url}/new`);
    expect(await reply.json()).toMatchObject({ method: "POST", body: "x", headers: { "x-key": "let-me-in" } });
  });

  test("to another origin, are refused, or followed with the secrets gone for good", async () => {
    const seen = [];
    const other = await serve((request, response) => {
      seen.push(request.headers);
      redirect(response, `${home.url}/back`);
    });
    const home = await serve((request, response) =>
      request.url === "/back" ? echo(request, response) : redirect(response, other.url),
    );
    await expect(read(home.url, { secretHeaders })).rejects.toMatchObject(failure("refused", "another origin"));
    expect(seen).toEqual([]);

    const echoed = await read(home.url, { secretHeaders, followOtherOrigins: true });
    expect(seen).toHaveLength(1);
    expect(echoed + JSON.stringify(seen)).not.toMatch(/sesame|let-me-in/);
  });

  test.each([
    ["/", 307, "more than 5 times"],
    ["/", 302, "drops the POST"],
    ["data:,x", 307, "no http or https URL"],
  ])("to %s with status %i: %s", async (location, status, words) => {
    const { url } = await serve((_, response) => redirect(response, location, status));
    await expect(read(url, { method: "POST" })).rejects.toMatchObject(failure("refused", words));
  });
});

describe("failures", () => {
  const endless = (response) => response.write("x".repeat(500), (error) => error || endless(response));

  test.each([
    ["no answer", () => {}, "timeout", "within 0.2 seconds"],
    ["a body that stalls", (response) => response.write("{"), "timeout", "within 0.2 seconds"],
    ["a body that breaks off", (response) => response.write("{", () => response.destroy()), "dropped", "broke"],
    ["an endless body", endless, "refused", "limit of 1,000 bytes"],
    [
      "a body that is large only when unpacked",
      (response) => response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync("x".repeat(1001))),
      "refused",
      "limit of 1,000 bytes",
    ],
    ["another protocol", (response) => response.socket.end("220 ready\r\n"), "refused", "not valid HTTP"],
  ])("%s", async (_, answer, kind, words) => {
    const { url } = await serve((_, response) => answer(response));
    const timeoutMs = kind === "timeout" ? 200 : undefined;
    await expect(read(url, { timeoutMs, maxBytes: 1000 })).rejects.toMatchObject(failure(kind, words));
  });

  test("a server that has stopped", async () => {
    const { url, close } = await serve(echo);
    await close();
    await expect(read(url)).rejects.toMatchObject(failure("unreachable", "nothing listens there"));
  });

  test("https to a port that serves http", async () => {
    const { url } = await serve(echo);
    await expect(read(url.replace("http", "https"))).rejects.toMatchObject(failure("refused", "TLS handshake"));
  });

  test.each(["", "agent card", "data:,x"])("%j is no address", async (address) => {
    await expect(read(address)).rejects.toMatchObject(failure("refused", "not a URL"));
  });

  test("the caller's signal ends the request with its own reason", async () => {
    const controller = new AbortController();
    const reason = new Error("enough");
    const { url } = await serve(() => controller.abort(reason));
    await expect(read(url, { signal: controller.signal })).rejects.toBe(reason);
  });
});
