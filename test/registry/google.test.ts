import { describe, expect, test } from "vitest";
import { openDestination } from "../../src/registry/open.js";
import { reconcile } from "../../src/registry/reconcile.js";
import { at, byHand, card, google, rows, runOf, tools } from "./harness.js";

const weather = card("weather.json", "Weather", "weather");
const library = tools("library/toolspec.json", "find", "library");
const many = (amount: number) => Array.from({ length: amount }, (_, n) => card(`${n}.json`, `Agent ${n}`, `host${n}`));

describe("a run", () => {
  test("sends what Google's clients send", async () => {
    const { fake, register } = await google();
    await register([weather, library]);
    await register([card("weather.json", "Forecast", "weather"), tools(library.path, "borrow", "library")]);
    const sent = fake.writes().map(({ method, url }) => `${method} ${url.replace(/requestId=[\w-]{36}$/, "UUID")}`);
    const services = "/v1/projects/test-project/locations/global/services";
    expect(sent.sort()).toEqual([
      `PATCH ${services}/library-mcp?updateMask=displayName%2Cdescription%2Cinterfaces%2CmcpServerSpec&UUID`,
      `PATCH ${services}/weather?updateMask=displayName%2Cdescription%2CagentSpec&UUID`,
      `POST ${services}?serviceId=library-mcp&UUID`,
      `POST ${services}?serviceId=weather&UUID`,
    ]);
    expect(fake.services()["library-mcp"]).toMatchObject({
      displayName: "library",
      interfaces: [{ url: at("library"), protocolBinding: "JSONRPC" }],
      mcpServerSpec: { type: "TOOL_SPEC", content: { tools: [{ name: "borrow" }] } },
    });
  });

  test("of 100 reports each write and its late resource, and the next makes one request", async () => {
    const { fake, register } = await google({ resourceLagMs: 1500 });
    const progress = [];
    const first = await register(many(100), { onProgress: (row) => progress.push(row.status) });
    expect(progress).toEqual(Array(100).fill("done"));
    expect(new Set(first.services.map(({ registryResource }) => registryResource ?? expect.fail())).size).toBe(100);

    const requests = fake.requests.length;
    const second = await register(many(100));
    expect(second.services).toEqual(first.services.map((row) => ({ ...row, action: "unchanged" })));
    expect(fake.requests).toHaveLength(requests + 1);
  });

  test("paces itself below the registry's rate", async () => {
    const { fake, register } = await google({ operationMs: 0, quota: 1000 });
    await register(many(620));
    expect(fake.requests.length).toBeGreaterThan(1200);
    expect(fake.requests.filter(({ status }) => status !== 200)).toEqual([]);
  });

  test("reads every page", async () => {
    const { register } = await google({ maxPageSize: 2 });
    await register(many(5));
    expect((await register(many(5))).services.map(({ action }) => action)).toEqual(Array(5).fill("unchanged"));
  });

  test("stops waiting for a resource that does not come", async () => {
    const { register } = await google({ resourceLagMs: Infinity });
    const outcome = await register([weather]);
    expect(rows(outcome)).toEqual(["weather.json create weather"]);
    expect(outcome.notes).toEqual([expect.stringContaining("registryResource of 1 service")]);
  });

  test("sees no change in content that JSON cannot carry exactly", async () => {
    const { register } = await google();
    const content = JSON.parse('{"tools":[{"name":"a","inputSchema":{"minimum":-0,"__proto__":{"maximum":1e999}}}]}');
    await register([{ ...library, content }]);
    expect((await register([{ ...library, content }])).services).toMatchObject([{ action: "unchanged" }]);
  });

  test.each([
    [{ displayName: "Edited" }],
    [{ interfaces: [{ url: at("library"), protocolBinding: "GRPC" }] }],
    [{ mcpServerSpec: byHand(tools("", "other", "library")).mcpServerSpec }],
  ])("undoes the console edit %j", async (fields) => {
    const { fake, register } = await google();
    await register([library]);
    const { updateTime: _, ...before } = fake.services()["library-mcp"];
    fake.edit("library-mcp", fields);
    expect((await register([library])).services).toMatchObject([{ action: "update", status: "done" }]);
    expect(fake.services()["library-mcp"]).toMatchObject(before);
  });
});

describe("a dry run", () => {
  test("plans what the real run does, and writes nothing", async () => {
    const { fake, register } = await google();
    await register([weather, library, card("old.json", "Older", "old")]);
    const specs = [card("weather.json", "Weather", "library"), { ...library, urls: weather.urls }, ...many(1)];
    const planned = await register(specs, { prune: true, dryRun: true });
    expect(fake.writes()).toHaveLength(3);
    expect(rows(planned)).toEqual(rows(await register(specs, { prune: true })).map((row) => `${row} planned`));
  });

  test("without a token says what it can, and asks nothing", async () => {
    const { fake } = await google();
    const destination = openDestination({ project: fake.project, url: fake.url });
    const run = runOf([weather, { ...library, id: "books" }], { withheld: [{ path: "x.json", reason: "No." }] });
    const outcome = await reconcile(destination, { ...run, dryRun: true, prune: true });
    expect(rows(outcome)).toEqual([
      "library/toolspec.json send books planned",
      "weather.json send - planned",
      "x.json skipped -",
    ]);
    expect(outcome.notes).toEqual([expect.stringContaining("Without a token")]);
    await expect(reconcile(destination, run)).rejects.toThrow("There is no token");
    expect(fake.requests).toEqual([]);
  });
});

describe("a write", () => {
  test.each([[{ status: 429 }], [{ status: 503 }], [{ drop: "before" }], [{ drop: "after" }]])(
    "outlasts %j under one requestId",
    async (fault) => {
      const { fake, register } = await google();
      fake.inject({ method: "POST", times: 3, ...fault });
      fake.inject({ url: "/operations/", ...fault });
      expect(rows(await register([weather]))).toEqual(["weather.json create weather"]);
      expect(fake.writes()).toHaveLength(4);
      expect(new Set(fake.writes().map(({ url }) => url)).size).toBe(1);
    },
  );

  test.each([
    ["30", 30_000],
    ["86400", 60_000],
  ])("heeds Retry-After: %s, within a bound", async (seconds, wait) => {
    const { fake, register } = await google();
    fake.inject({ method: "POST", status: 429, headers: { "retry-after": seconds } });
    await register([weather]);
    expect(fake.writes().map(({ at }) => at)).toEqual([0, wait]);
  });

  test.each([
    [{ operationError: { code: 3, message: "unknown field" } }, /refused the service.*It says: "unknown field"/],
    [{ operationError: { code: 8, message: "quota" } }, /100 agents.*raise the quota/],
    [{ operationMs: Infinity }, /still working after 10 minutes/],
    [{ status: 503, times: Infinity }, /failed \(503\)/],
    [{ status: 403 }, /roles\/agentregistry\.editor on test-project/],
    [{ status: 409, times: Infinity }, /concurrency group/],
    [{ drop: "before", times: Infinity }, /connection .* broke/],
    [{ status: 200, body: { name: "projects/a/../../elsewhere" } }, /not one of Agent Registry/],
  ])("that meets %j fails alone", async (fault, reason) => {
    const { fake, register } = await google();
    fake.inject({ url: "serviceId=weather", ...fault });
    const progress = [];
    const outcome = await register([weather, library], { onProgress: ({ id }) => progress.push(id) });
    expect(rows(outcome)).toEqual(["library/toolspec.json create library-mcp", "weather.json create weather failed"]);
    expect(outcome.services[1].reason).toMatch(reason);
    expect(progress.sort()).toEqual(["library-mcp", "weather"]);
  });

  test("is not started once the run's time is up", async () => {
    const { fake, register } = await google({ operationMs: Infinity });
    fake.inject({ method: "POST", status: 429, headers: { "retry-after": "60" }, times: Infinity });
    const { services } = await register(many(120));
    expect(services.some(({ reason }) => reason.includes("stopped after 45 minutes"))).toBe(true);
  });

  test.each([
    ["has moved", async () => false],
    ["cannot be read", () => Promise.reject(new Error("No answer."))],
  ])("that meets another writer is not planned again when the tip %s", async (_, isTipUnmoved) => {
    const { fake, register } = await google();
    await register([card("weather.json", "Weather", "newer"), library]);
    const newer = fake.services();
    // The list is from before the newer run wrote.
    fake.inject({ method: "GET", status: 200, body: {} });
    const outcome = await register([weather], { prune: true, isTipUnmoved });
    expect(rows(outcome)).toEqual(["weather.json create weather failed"]);
    expect(fake.services()).toEqual(newer);
  });

  test("of a killed run that is still under way is picked up by the next", async () => {
    const { fake, register } = await google();
    fake.inject({ method: "POST", operationMs: 5000 });
    fake.inject({ url: "/operations/", status: 400 });
    await register([weather]);
    const outcome = await register([card("weather.json", "Weather", "new"), library]);
    expect(rows(outcome)).toEqual(["library/toolspec.json create library-mcp", "weather.json update weather"]);
  });
});

describe("nothing is written when", () => {
  test.each([
    ["the API is off", { apiEnabled: false }, {}, "gcloud services enable agentregistry.googleapis.com"],
    ["the token has expired", {}, { status: 401 }, "token_format: access_token"],
    ["the role is missing", {}, { status: 403 }, "roles/agentregistry.viewer is enough for a plan"],
    ["the address is wrong", {}, { status: 404 }, "Check the project, the location"],
    ["a web page answers", {}, { status: 200, body: "<html>" }, "not one of Agent Registry"],
    ["the list has no end", {}, { status: 200, body: { nextPageToken: "a" } }, "does not end"],
  ])("%s", async (_, options, fault, words) => {
    const { fake, register } = await google(options);
    fake.inject({ times: Infinity, ...fault });
    await expect(register([weather])).rejects.toThrow(words);
    expect(fake.writes()).toEqual([]);
  });

  test("the repository has no proper name", async () => {
    const { register } = await google();
    await expect(register([weather], { source: { repository: "", commit: "" } })).rejects.toThrow("OWNER/NAME");
  });
});

describe("the token", () => {
  const token = ["very", "private/and+odd"].join("-");

  test("is hidden when the registry repeats it", async () => {
    const { fake, register } = await google({ token });
    const message = `${"x".repeat(330)} Bearer ${token} ${encodeURIComponent(token)} ${token} ${token}`;
    fake.inject({ url: "=weather", status: 400, body: { error: { message } } });
    fake.inject({ url: "=library", operationError: { code: 3, message } });
    const outcome = JSON.stringify(await register([weather, library]));
    expect(outcome).toContain("Bearer [redacted] [redacted]");
    expect(outcome).not.toContain("very");
  });

  test("does not follow a redirect to another origin", async () => {
    const [{ fake, register }, other] = await Promise.all([google({ token }), google()]);
    fake.inject({ status: 307, headers: { location: `${other.fake.url}/${token}` } });
    await expect(register([weather])).rejects.toThrow(/\/\[redacted\], which is another origin/);
    expect(other.fake.requests).toEqual([]);
  });
});
