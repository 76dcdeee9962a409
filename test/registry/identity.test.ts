import { describe, expect, test } from "vitest";
import { at, byHand, card, google, rows, tools, urlsOf } from "./harness.js";

const weather = card("weather.json", "Weather", "weather");
const billing = card("billing.json", "Billing", "billing");
const untracked = { isTracked: () => false, isInTree: () => false };

describe("a service keeps its id", () => {
  test.each([
    ["a renamed agent", [card("weather.json", "Forecast", "weather"), billing], "weather.json update weather"],
    ["a new URL and name", [card("weather.json", "Forecast", "new"), billing], "weather.json update weather"],
    ["a moved file", [card("x.json", "Weather", "weather"), billing], "x.json update weather"],
    ["a moved, renamed agent", [card("x.json", "Forecast", ["new", "weather"]), billing], "x.json update weather"],
    [
      "a copy that becomes the primary path",
      [card("x.json", "Forecast", "new", { copies: ["weather.json"] }), billing],
      "x.json update weather",
    ],
    [
      "a move and a new URL, with the id in the config",
      [card("x.json", "Forecast", "new", { id: "weather" }), billing],
      "x.json update weather",
    ],
  ])("through %s", async (_, specs, row) => {
    const { fake, register } = await google();
    await register([weather, billing]);
    expect(rows(await register(specs, { prune: true }))).toEqual(["billing.json unchanged billing", row]);
    expect(Object.keys(fake.services())).toEqual(["billing", "weather"]);
  });

  test("when a generated file moves", async () => {
    const { register } = await google();
    await register([weather], untracked);
    const outcome = await register([card("dist/card.json", "Forecast", "weather")], untracked);
    expect(rows(outcome)).toEqual(["dist/card.json update weather"]);
    expect(outcome.services[0].reason).toBe('Moved from "weather.json".');
  });

  test("when the run turns to an identical copy and the first file stays", async () => {
    const { register } = await google();
    await register([weather]);
    const outcome = await register([{ ...weather, path: "public/card.json" }], { isInTree: () => true });
    expect(rows(outcome)).toEqual(["public/card.json update weather"]);
  });

  test("when its id leaves the config", async () => {
    const { register } = await google();
    await register([{ ...weather, id: "pinned" }]);
    expect(rows(await register([weather]))).toEqual(["weather.json unchanged pinned"]);
  });

  test("when two files swap paths", async () => {
    const { register } = await google();
    await register([weather, billing]);
    const outcome = await register([
      { ...weather, path: billing.path },
      { ...billing, path: weather.path },
    ]);
    expect(rows(outcome)).toEqual(["billing.json update weather", "weather.json update billing"]);
  });

  test("when a file moves to the path that another has left", async () => {
    const { register } = await google();
    await register([weather, billing]);
    const outcome = await register([{ ...weather, path: billing.path }, card("x.json", "Invoices", "billing")]);
    expect(rows(outcome)).toEqual(["billing.json update weather", "x.json update billing"]);
  });

  test("when the repository's name changes case", async () => {
    const { register } = await google();
    await register([weather]);
    const outcome = await register([weather], { source: { repository: "ACME/Agents", commit: "2" } });
    expect(rows(outcome)).toEqual(["weather.json unchanged weather"]);
  });

  test("when its path is too long for a description, and is then never pruned", async () => {
    const { register } = await google();
    const [one, two] = ["one", "two"].map((name) => card(`${"폴더/".repeat(500)}${name}.json`, name, name));
    await register([one, two]);
    const outcome = await register([card(one.path, "Renamed", "new")], { prune: true });
    expect(outcome.services.map(({ action }) => action).sort()).toEqual(["orphan", "update"]);
  });
});

describe("a URL is released before it is claimed", () => {
  test("along a chain, with no stand-in", async () => {
    const { fake, register } = await google();
    await register([weather, billing]);
    const outcome = await register([
      card("a.json", "Added", "new-one"),
      card("billing.json", "Billing", "weather"),
      card("weather.json", "Weather", "new-two"),
    ]);
    expect(outcome.services.map(({ status }) => status)).toEqual(["done", "done", "done"]);
    expect(fake.writes().filter(({ method }) => method === "PATCH")).toHaveLength(2);
  });

  const ring = (...hosts: string[]) => [
    card("a.json", "Alpha", hosts[0]),
    tools("beta.json", "find", hosts[1]),
    card("c.json", "Gamma", hosts[2]),
  ];

  test("round a ring, with one stand-in", async () => {
    const { fake, register } = await google();
    await register(ring("one", "two", "three"));
    const outcome = await register(ring("two", "three", "one"));
    expect(rows(outcome)).toEqual(["a.json update alpha", "beta.json update beta-mcp", "c.json update gamma"]);
    expect(Object.values(fake.services()).flatMap(urlsOf)).toEqual(["two", "three", "one"].map(at));
    expect(fake.writes().filter(({ method }) => method === "PATCH")).toHaveLength(4);
  });

  test("and a swap that fails at once is undone", async () => {
    const { fake, register } = await google();
    await register(ring("one", "two", "three"));
    fake.inject({ url: "/beta-mcp", operationError: { code: 3, message: "no" } });
    const outcome = await register(ring("two", "one", "three"));
    expect(outcome.services.map(({ status }) => status)).toEqual(["failed", "failed", "done"]);
    expect(Object.values(fake.services()).flatMap(urlsOf)).toEqual(["one", "two", "three"].map(at));
  });

  test("and a swap that fails half way says so, and is finished by the next run", async () => {
    const { fake, register } = await google();
    await register(ring("one", "two", "three"));
    fake.inject({ url: "/alpha", operationMs: 1000 });
    fake.inject({ url: "/alpha", status: 400 });
    expect((await register(ring("two", "one", "three"))).services[0].reason).toContain("has a stand-in");
    await register(ring("two", "one", "three"));
    expect(Object.values(fake.services()).flatMap(urlsOf)).toEqual(["two", "one", "three"].map(at));
  });

  test("but an orphan's URL only by pruning", async () => {
    const { register } = await google();
    await register([weather, billing]);
    const specs = [card("weather.json", "Weather", "billing")];
    const refused = await register(specs);
    expect(rows(refused)).toEqual(["billing.json orphan billing", "weather.json conflict weather failed"]);
    expect(refused.services[1].reason).toContain("Turn on prune");
    const pruned = await register(specs, { prune: true });
    expect(rows(pruned)).toEqual(["billing.json delete billing", "weather.json update weather"]);
  });
});

describe("a service that has to be replaced", () => {
  test.each([
    ["a new id", { ...weather, id: "forecast" }, "forecast"],
    ["a new id and URL", card("weather.json", "Weather", "new", { id: "forecast" }), "forecast"],
    ["another kind", tools("weather.json", "find", "weather"), "weather"],
  ])("for %s waits for prune", async (_, spec, id) => {
    const { fake, register } = await google();
    await register([weather]);
    const refused = await register([spec]);
    expect(rows(refused)).toEqual([`weather.json conflict ${id} failed`]);
    expect(refused.services[0].reason).toMatch(/Turn on prune.*IAM bindings.*undo the change/);
    expect(rows(await register([spec], { prune: true, isInTree: undefined }))).toEqual(rows(refused));
    expect(fake.writes()).toHaveLength(1);

    const replaced = await register([spec], { prune: true });
    expect(rows(replaced).sort()).toEqual([`weather.json create ${id}`, "weather.json delete weather"]);
    expect(Object.keys(fake.services())).toEqual([id]);
  });

  test.each([{ method: "POST" }, { method: "PATCH" }])(
    "stays as it was when its new id meets a refused $method",
    async (request) => {
      const { fake, register } = await google();
      await register([weather]);
      const { agentSpec, description } = fake.services().weather;
      fake.inject({ ...request, operationError: { code: 3, message: "refused" } });
      const outcome = await register([{ ...weather, id: "forecast" }], { prune: true });
      expect(rows(outcome)).toEqual(["weather.json create forecast failed", "weather.json delete weather failed"]);
      expect(fake.services()).toEqual({ weather: expect.objectContaining({ agentSpec, description }) });
    },
  );

  test("stays while its successor is in conflict", async () => {
    const { fake, register } = await google();
    await register([weather, billing]);
    fake.edit("theirs", byHand(card("", "Theirs", "theirs")));
    const specs = [{ ...weather, id: "theirs" }, card("billing.json", "Billing", "billing", { id: "weather" })];
    const outcome = await register(specs, { prune: true });
    expect(rows(outcome)).toEqual(["billing.json conflict weather failed", "weather.json conflict theirs failed"]);
    expect(fake.writes()).toHaveLength(2);
  });
});

describe("a new id", () => {
  test.each([
    [card("a.json", "Crème Brûlée 2.0!", "a"), /^creme-brulee-2-0$/],
    [card("a.json", "날씨 에이전트", "a"), /^nalssi-eijeonteu$/],
    [card("agents/tenki/.well-known/agent-card.json", "天気 Agent", "a"), /^tenki$/],
    [card("天気.json", "🌦", "a"), /^service-[0-9a-f]{6}$/],
    [card("a.json", "AI", "a"), /^service-ai$/],
    [card("a.json", "3D Printer", "a"), /^service-3d-printer$/],
    [card("a.json", `${"a".repeat(62)} b`, "a"), /^a{62}$/],
    [tools("servers/library/toolspec.json", "find", "a"), /^library-mcp$/],
    [tools("specs/mcp-maps.toolspec.json", "find", "a"), /^mcp-maps$/],
    [tools("toolspec.json", "find", "a"), /^agents-mcp$/],
  ])("for $name in $path", async (spec, id) => {
    const { register } = await google();
    expect((await register([spec])).services).toMatchObject([{ id: expect.stringMatching(id), status: "done" }]);
  });

  test("avoids the ids of other specs and services", async () => {
    const { fake, register } = await google();
    fake.edit("weather", byHand(card("", "Weather", "theirs")));
    const specs = [weather, billing, card("c.json", "Billing", "c"), card("d.json", "Held", "d")];
    const withheld = [{ path: "e.json", reason: "It has errors.", id: "held" }];
    const { services } = await register(specs, { withheld, adopt: true });
    const ids = services.map(({ id }) => id?.replace(/-[0-9a-f]{6}$/, "-*"));
    expect(ids).toEqual(["billing", "billing-*", "held-*", undefined, "weather-*"]);
    expect(fake.services().weather.description).toBe("Registered by hand.");
  });

  test("from the config cannot take the service of another spec", async () => {
    const { register } = await google();
    await register([weather]);
    const outcome = await register([{ ...billing, id: "weather" }, weather], { adopt: true, prune: true });
    expect(rows(outcome)).toEqual(["billing.json conflict weather failed", "weather.json unchanged weather"]);
  });
});
