import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { openDestination } from "../../src/registry/open.js";
import { reconcile } from "../../src/registry/reconcile.js";
import { startFakeCatalogue } from "../support/fake-registry/index.js";
import { at, card, instantClock, REPOSITORY, rows, runOf, tools } from "./harness.js";

const weather = card("agents/weather/agent-card.json", "Weather", ["weather", "second"]);
const library = tools("library/toolspec.json", "find", "library", { id: "books" });
const fromFork = { source: { repository: "fork/agents", commit: "1" } };

function registrar({ url, token }) {
  const destination = openDestination({ url: `${url}/`, token, clock: instantClock() });
  return (specs, more = {}) => reconcile(destination, runOf(specs, more));
}

async function catalogue() {
  const fake = await startFakeCatalogue();
  onTestFinished(() => fake.close());
  return { fake, register: registrar(fake) };
}

test("every spec is sent on each run, by the contract", async () => {
  const { fake, register } = await catalogue();
  await register([weather, library]);
  const outcome = await register([weather, library], { withheld: [{ path: "x.json", reason: "It has errors." }] });
  // Catalogues hold this id: its formula must not change.
  const id = "weather-110c3db6df";
  expect(rows(outcome)).toEqual([`${weather.path} send ${id}`, `${library.path} send books`, "x.json skipped -"]);
  expect(fake.writes()).toHaveLength(4);
  expect(fake.entries.get(id)).toEqual({
    id,
    kind: "agent-card",
    url: at("weather"),
    content: weather.content,
    source: { repository: REPOSITORY, path: weather.path, commit: "c0ffee" },
  });
});

test("the id follows the repository and the path, not the agent's name or the repository's case", async () => {
  const { fake, register } = await catalogue();
  await register([weather]);
  await register([card(weather.path, "Renamed", "new")], { source: { repository: "ACME/Agents", commit: "2" } });
  expect(fake.entries.size).toBe(1);
  await register([weather, { ...weather, path: `old/${weather.path}` }], fromFork);
  expect(fake.entries.size).toBe(3);
});

test("a dry run sends nothing", async () => {
  const { fake, register } = await catalogue();
  expect(rows(await register([library], { dryRun: true }))).toEqual([`${library.path} send books planned`]);
  expect(fake.requests).toEqual([]);
});

test.each([
  [{ status: 503, times: 2 }, "done", undefined],
  [{ drop: "after" }, "done", undefined],
  [{ status: 204 }, "done", undefined],
  [{ status: 503, times: Infinity }, "failed", "Retries did not help"],
  [{ status: 401, body: "Bearer test-token is unknown" }, "failed", 'It says: "Bearer [redacted] is unknown"'],
  [{ status: 404 }, "failed", "Check that the registry URL"],
  [{ status: 422, body: "no owner" }, "failed", 'It refuses this spec. It says: "no owner"'],
  [{ status: 302, headers: { location: "/login" } }, "failed", "drops the PUT"],
])("after %j a write is %s", async (fault, status, words) => {
  const { fake, register } = await catalogue();
  fake.inject({ url: "/books", ...fault });
  const { services } = await register([weather, library]);
  expect(services.map((row) => row.status)).toEqual(["done", status]);
  expect(services[1].reason).toEqual(words && expect.stringContaining(words));
});

test("the example server takes our writes, and refuses another repository's", async () => {
  const token = "example-token";
  const env = { ...process.env, CATALOGUE_TOKEN: token, PORT: "0" };
  const server = spawn(process.execPath, ["docs/examples/catalogue-server.mjs"], { env });
  onTestFinished(() => void server.kill());
  const url = String(await once(server.stdout, "data")).trim();
  const register = registrar({ url, token });

  await register([library]);
  expect(rows(await register([library]))).toEqual([`${library.path} send books`]);
  expect(rows(await register([library], fromFork))).toEqual([`${library.path} conflict books failed`]);
  expect((await registrar({ url, token: "wrong" })([library])).services[0].reason).toContain("401");
  const listed = await fetch(url, { headers: { authorization: `Bearer ${token}` } });
  expect(await listed.json()).toMatchObject([{ id: "books", content: library.content }]);
});
