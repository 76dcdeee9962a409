import { describe, expect, test } from "vitest";
import { describe as describeService, readMark } from "../../src/registry/google/mark.js";
import { at, byHand, card, google, rows, tools } from "./harness.js";

const weather = card("weather.json", "Weather", "weather");
const billing = card("billing.json", "Billing", "billing");
const fromFork = { source: { repository: "fork/agents", commit: "1" } };

describe("the mark", () => {
  // Registries hold this text. If this test has to change, every later release must still read the old form.
  const text = '[specgate:v1 {"id":"weather","repository":"acme/agents","path":"weather.json","tracked":true}]';
  const mark = { repository: "acme/agents", path: "weather.json", tracked: true };

  test("has this exact text", async () => {
    const { fake, register } = await google();
    await register([weather]);
    expect(fake.services().weather.description).toBe(`Answers questions.\n\n${text}`);
    expect(describeService("", "weather", { ...mark, adoptedFrom: "old/name" })).toBe(
      text.replace("}", ',"adoptedFrom":"old/name"}'),
    );
  });

  test("is read wherever an edit leaves it, and with fields of a later release", () => {
    expect(readMark(`Ours. ${text.replace("}", ',"later":1}')} Ask the platform team.`, "weather")).toEqual(mark);
  });

  test.each([
    ["copied to another service", text, "weather-copy"],
    ["cut short", text.slice(0, 40), "weather"],
    ["without a repository", '[specgate:v1 {"id":"weather","path":"a"}]', "weather"],
  ])("does not count when %s", (_, description, id) => {
    expect(readMark(description, id)).toBeUndefined();
  });

  test.each([
    ["imitates it", text.replace("acme", "evil"), "weather.json"],
    ["is too long", "가".repeat(3000), "weather.json"],
    ["is odd, as is the path", "\ud800\0", 'a"}] [specgate:v2 {\n.json'],
  ])("survives a card whose description %s", async (_, description, path) => {
    const { register } = await google();
    const spec = card(path, "Weather ".repeat(3) + "날".repeat(40), "weather", { description, id: "weather" });
    expect((await register([spec])).services).toMatchObject([{ action: "create", status: "done" }]);
    expect((await register([spec])).services).toMatchObject([{ action: "unchanged" }]);
  });

  test("of a later version is left alone, even with adopt", async () => {
    const { fake, register } = await google();
    fake.edit("weather", byHand(weather, "[specgate:v2 anything]"));
    const { services } = await register([weather], { adopt: true });
    expect(services).toMatchObject([{ action: "conflict", reason: expect.stringContaining("Upgrade specgate") }]);
  });
});

describe("a service without our mark", () => {
  test.each([
    ["URL", weather],
    ["id", card("weather.json", "Weather", "new", { id: "by-hand" })],
  ])("on our %s is a conflict until it is adopted", async (_, spec) => {
    const { fake, register } = await google();
    fake.edit("by-hand", byHand(weather));
    const refused = await register([spec], { prune: true });
    expect(rows(refused)).toEqual(["weather.json conflict by-hand failed"]);
    expect(refused.services[0].reason).toContain("Turn on adopt");
    expect(fake.writes()).toEqual([]);
    expect(rows(await register([spec], { adopt: true }))).toEqual(["weather.json update by-hand"]);
    expect(rows(await register([spec]))).toEqual(["weather.json unchanged by-hand"]);
  });

  test("loses its own interfaces when it gains a card", async () => {
    const { fake, register } = await google();
    const interfaces = [{ url: at("weather"), protocolBinding: "JSONRPC" }];
    fake.edit("by-hand", { interfaces, agentSpec: { type: "NO_SPEC" } });
    expect(rows(await register([weather], { adopt: true }))).toEqual(["weather.json update by-hand"]);
    expect(fake.services()["by-hand"].interfaces).toBeUndefined();
  });

  test.each([[undefined], ["by-hand"]])("of another kind is never adopted or replaced (id %s)", async (id) => {
    const { fake, register } = await google();
    fake.edit("by-hand", byHand(tools("", "find", "weather")));
    const { services } = await register([{ ...weather, id }], { adopt: true, prune: true });
    expect(services).toMatchObject([{ action: "conflict" }]);
    expect(fake.writes()).toEqual([]);
  });
});

test("another repository can adopt a service, and the first cannot silently take it back", async () => {
  const { register } = await google();
  await register([weather]);
  expect((await register([weather], fromFork)).services[0].reason).toContain('the repository "acme/agents"');
  expect((await register([weather], { ...fromFork, adopt: true })).services[0].reason).toMatch(/^Adopts service/);
  await register([card("weather.json", "Renamed", "weather")], fromFork);
  const { services } = await register([weather], { adopt: true, prune: true });
  expect(services).toMatchObject([{ action: "conflict", reason: expect.stringContaining("adopted it from this one") }]);
});

describe("prune", () => {
  test("deletes a service whose file is gone, before a create needs its quota", async () => {
    const { fake, register } = await google({ quota: 2 });
    await register([card("a.json", "Theirs", "theirs")], fromFork);
    await register([weather]);
    const outcome = await register([billing], { prune: true });
    expect(rows(outcome)).toEqual(["billing.json create billing", "weather.json delete weather"]);
    expect(Object.keys(fake.services())).toEqual(["billing", "theirs"]);
  });

  test.each([
    ["it is off", { prune: false }, "Turn on prune"],
    ["the run is not at the tip", { isInTree: undefined }, "at the tip of the default branch"],
    ["the file is outside the run", { isInTree: () => true }, "Its file exists"],
    ["no spec was found", { registrations: [] }, "finds no spec"],
    ["an unreadable file may be the same one", { withheld: [{ path: "x.json", reason: "Broken." }] }, "may have moved"],
  ])("lists an orphan when %s", async (_, more, words) => {
    const { fake, register } = await google();
    await register([weather, billing]);
    const { services } = await register([billing], { prune: true, ...more });
    expect(services.find(({ id }) => id === "weather")).toMatchObject({
      action: "orphan",
      reason: expect.stringContaining(words),
    });
    expect(fake.writes()).toHaveLength(2);
  });

  test("spares the service of a file that git never tracked", async () => {
    const { register } = await google();
    await register([weather], { isTracked: () => false });
    expect(rows(await register([billing], { prune: true }))).toContain("weather.json orphan weather");
  });

  test("spares the service of a file outside the run, even when a copy of it has a new id", async () => {
    const { fake, register } = await google();
    await register([weather]);
    const copy = { ...weather, path: "copy.json", id: "forecast" };
    expect(rows(await register([copy], { prune: true, isInTree: () => true }))).toEqual([
      "copy.json conflict forecast failed",
    ]);
    expect(fake.writes()).toHaveLength(1);
  });

  test("is not held up by a withheld spec that is plainly another", async () => {
    const { register } = await google();
    await register([weather, billing]);
    const withheld = [{ path: "demo.json", reason: "The config says register: false.", urls: [] }];
    expect(rows(await register([billing], { prune: true, withheld }))).toContain("weather.json delete weather");
  });

  test("deletes the spare service when two files become copies", async () => {
    const { register } = await google();
    await register([weather, billing]);
    const outcome = await register([{ ...weather, path: billing.path, copies: [weather.path] }], { prune: true });
    expect(rows(outcome)).toEqual(["billing.json delete billing", "billing.json update weather"]);
  });
});

describe("the service of a withheld spec", () => {
  test.each([
    ["its path", { path: "weather.json" }],
    ["its URL, after a move", { path: "x.json", urls: weather.urls }],
    ["its id, after a move", { path: "x.json", id: "weather" }],
  ])("is known by %s, and left alone", async (_, spec) => {
    const { register } = await google();
    await register([weather, billing]);
    const outcome = await register([billing], { prune: true, withheld: [{ ...spec, reason: "It has errors." }] });
    expect(rows(outcome)).toEqual(["billing.json unchanged billing", `${spec.path} skipped weather`]);
  });

  test("keeps its id and URL, and so does a spec that waits for them", async () => {
    const { fake, register } = await google();
    await register([weather, billing, card("c.json", "Gamma", "c")]);
    const specs = [
      card("c.json", "Gamma", "billing"),
      card("billing.json", "Billing", "weather"),
      card("d.json", "Delta", "d", { id: "weather" }),
    ];
    const withheld = [{ path: "weather.json", reason: "It has errors." }];
    const { services } = await register(specs, { withheld, prune: true, adopt: true });
    expect(services.map(({ action }) => action)).toEqual(["conflict", "conflict", "conflict", "skipped"]);
    expect(fake.writes()).toHaveLength(3);
  });
});
