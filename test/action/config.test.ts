import { generateKeyPairSync } from "node:crypto";
import { describe, expect, test } from "vitest";
import { pretty, toolList } from "../support/specs.js";
import { bad, CARD, checkOut, fake, good, OTHER, openPull, README, TOOLS } from "./scene.js";

const CONFIG = "specgate.yml";
const LOOSENED = `${CONFIG} loosened-config`;
const SMALL = "max-bytes: 100\n";
const keySet = () => {
  const key = generateKeyPairSync("ec", { namedCurve: "P-256" }).publicKey.export({ format: "jwk" });
  return pretty({ keys: [{ ...key, kid: "one" }] });
};

test.each([
  ["the config", {}, { [CONFIG]: "clients: [anthropic]\n" }],
  ["its jwks file", { [CONFIG]: "jwks: keys.json\n", "keys.json": keySet() }, { "keys.json": keySet() }],
  ["the running workflow", {}, { ".github/workflows/specs.yml": "on: pull_request\n" }],
])("a change to %s checks every spec", async (_, files, changes) => {
  const { exitCode, problems } = await openPull({ ...files, [CARD]: bad() }, changes).run();
  expect(exitCode).toBe(1);
  expect(problems).toContain(`${CARD} wrong-type`);
  expect(problems).not.toContain(LOOSENED);
});

describe("a loosened config is never unseen", () => {
  const unknownKey = good("shelf", { colour: "green" });
  const small = { [CONFIG]: SMALL, [CARD]: good() };

  test.each([
    ["ignore", { [CARD]: good() }, { [CARD]: bad(), [CONFIG]: "# Drafts.\nignore: [shelf/**]\n" }, 2],
    ["files", { [CARD]: bad(), [OTHER]: good("desk") }, { [CONFIG]: `files: [${OTHER}]\n` }, 1],
    ["rules", { [CARD]: unknownKey }, { [CONFIG]: "rules:\n  unknown-key: off\n" }, 2],
    ["profile", { [CARD]: unknownKey }, { [CONFIG]: "profile: spec\nrules: { unknown-key: notice }\n" }, 2],
    ["max-bytes", small, { [CONFIG]: "max-bytes: 9000\n" }, 1],
    ["a deleted config", small, { [CONFIG]: null }],
    ["a config that is renamed away", small, { "old.yml": { renamedFrom: CONFIG } }],
    [
      "a file that becomes the config",
      { [CARD]: bad(), "a.yml": "ignore: [shelf/**]\n" },
      { [CONFIG]: { renamedFrom: "a.yml" } },
    ],
  ])("%s", async (_, files, changes, line = undefined) => {
    const scene = openPull(files, changes);
    const { exitCode, problems } = await scene.run();
    expect([exitCode, problems]).toEqual([0, [LOOSENED]]);
    expect(scene.summaries()[0]).toMatch(
      /^.+\n## .+\n\n> \[!WARNING\]\n.+loosens the config.+\n> - .+shelf\/agent-card/,
    );
    expect(scene.places()).toEqual(line ? [[CONFIG, line]] : []);
  });

  test("by its profile alone", async () => {
    const { exitCode, problems } = await openPull({ [CARD]: unknownKey }, { [CONFIG]: "profile: spec\n" }).run();
    expect([exitCode, problems[0]]).toEqual([0, LOOSENED]);
  });

  test("under the name that the input gives it", async () => {
    const scene = openPull({ "ci/gate.yml": SMALL, [CARD]: good() }, { "ci/gate.yml": "max-bytes: 9000\n" });
    expect((await scene.run({ inputs: { config: "./ci/gate.yml" } })).problems).toEqual([
      "ci/gate.yml loosened-config",
    ]);
  });

  test("when the list of files is cut before its deletion", async () => {
    const files = { "specgate.yaml": SMALL, [CARD]: good() };
    const scene = openPull(files, { ...README, "specgate.yaml": null }, { maxPullFiles: 1 });
    expect([(await scene.run()).problems, scene.summaries().length]).toEqual([[LOOSENED], 1]);
  });

  test.each([
    ["the default branch", () => undefined],
    ["the head", () => checkOut("topic")],
    ["an earlier head", (sha) => checkOut(sha)],
  ])("on pull_request_target it has no effect either, with %s checked out", async (_, checkout) => {
    const scene = openPull({ [CARD]: good() }, { [CARD]: bad(), [CONFIG]: "ignore: [shelf/**]\n" });
    const before = checkout(scene.repository.tip("topic"));
    scene.push(README);
    const { exitCode, problems } = await scene.run({ event: "pull_request_target", before });
    expect([exitCode, problems]).toEqual([1, [LOOSENED, `${CARD} wrong-type`]]);
  });

  test("a config that is a link changes with its target", async () => {
    const files = { [CONFIG]: { symlink: "shared.yml" }, "shared.yml": "profile: google\n", [CARD]: good() };
    const { problems } = await openPull(files, { "shared.yml": "ignore: [shelf/**]\n", [CARD]: bad() }).run();
    expect(problems).toEqual([LOOSENED]);
  });

  const listing = (...paths) => ({ [CONFIG]: `files: [${paths}]\n` });
  test.each([
    ["adds a bad spec and its entry", listing(CARD), { ...listing(CARD, "a.json"), "a.json": bad("a") }, 1],
    [
      "removes a spec and its entry",
      { ...listing(CARD, "a.json"), "a.json": good("a") },
      { ...listing(CARD), "a.json": null },
      0,
    ],
    ["mends the config", { [CONFIG]: "ignor: [a]\n" }, listing(CARD), 0],
  ])("on pull_request_target, a change that %s gets the verdict of its merge", async (_, files, changes, exitCode) => {
    const scene = openPull({ [CARD]: good(), ...files }, changes);
    expect((await scene.run({ event: "pull_request_target" })).exitCode).toBe(exitCode);
  });

  test("a config that only changes its name hides nothing", async () => {
    const files = { [CONFIG]: "ignore: [shelf/**]\n", [CARD]: bad() };
    expect((await openPull(files, { "specgate.yaml": { renamedFrom: CONFIG } }).run()).problems).toEqual([]);
  });
});

describe.each(["pull_request", "pull_request_target"])("with a destination, on %s", (event) => {
  const inputs = { "registry-project": "test-project", "registry-url": "http://127.0.0.1:9" };
  const entry = (path, settings) => ({ [CONFIG]: `specs: { ${path}: { ${settings} } }\n` });
  const served = (host) => ({ [TOOLS]: pretty(toolList()), ...entry(TOOLS, `url: "https://${host}.example.com"`) });

  test.each([
    ["a tool list that comes with its url is clean", {}, served("a"), []],
    ["one that loses its url is blocked", served("a"), { [CONFIG]: "profile: google\n" }, [`${TOOLS} no-server-url`]],
    ["a server that moves breaks callers", served("a"), served("b"), [`${TOOLS} breaking-change`]],
    [
      "trim mends, and hides nothing",
      { [CARD]: good("shelf", { url: "https://a.example.com" }) },
      entry(CARD, "trim: true"),
      [],
    ],
    ["a new id is warned of", { [CARD]: good() }, entry(CARD, "id: finder"), [`${CARD} changed-service-id`]],
    [
      "no setting lowers what the registry refuses",
      { [CONFIG]: "rules: { unknown-key: off }\n" },
      { [CARD]: good("shelf", { colour: "green" }) },
      [`${CARD} unknown-key`],
    ],
    [
      "a stricter config blocks at once",
      { [CARD]: good() },
      { [CONFIG]: "max-bytes: 100\n" },
      [`${CARD} payload-too-large`],
    ],
  ])("%s", async (_, files, changes, expected) => {
    expect((await openPull(files, changes).run({ event, inputs })).problems).toEqual(expected);
  });
});

test("under fail-on: warning, a hidden warning is a loosening", async () => {
  const changes = {
    [CARD]: good("shelf", { defaultInputModes: ["text"] }),
    [CONFIG]: "rules: { mode-not-media-type: off }\n",
  };
  expect((await openPull({}, changes).run()).problems).toEqual([]);
  expect((await openPull({}, changes).run({ inputs: { "fail-on": "warning" } })).problems).toEqual([LOOSENED]);
});

test("where breaking changes block, a base that cannot be fetched does not pass", async () => {
  const scene = openPull({ [CONFIG]: "rules: { breaking-change: error }\n", [CARD]: good() }, { [CARD]: good("desk") });
  fake.fail(/graphql|trees|blobs/, { status: 403, times: 99 });
  const { exitCode, problems } = await scene.run();
  expect([exitCode, problems]).toEqual([1, [`${CARD} breaking-change`]]);
  expect(scene.summaries()[0]).toContain("could not be compared");
});

describe("a broken config", () => {
  test.each([
    ["pull_request", "ignor: [a]", 'Did you mean "ignore"?'],
    ["pull_request_target", "ignor: [a]", 'Did you mean "ignore"?'],
    ["pull_request", "rules: { loosened-config: off }", "loosened-config"],
  ])("fails %s whatever fail-on says: %s", async (event, entry, said) => {
    const scene = openPull({ [CARD]: good() }, { [CONFIG]: `profile: google\n${entry}\n` });
    const { exitCode, outputs } = await scene.run({ event, inputs: { "fail-on": "never" } });
    expect([exitCode, outputs.valid]).toEqual([1, "false"]);
    expect(scene.comments()).toMatchObject([{ path: CONFIG, line: 2, body: expect.stringContaining(said) }]);
    expect(scene.summaries()[0]).toContain("nothing was checked");
  });

  test("has its syntax error on the head's line", async () => {
    const config = "profile: google\n#\n#\n#\nmax-bytes: 9000\n";
    const scene = openPull({ [CONFIG]: config }, { [CONFIG]: `${config}max-bytes: 1\n` });
    scene.repository.commit("main", { [CONFIG]: `# Ours.\n${config}` });
    await scene.run();
    expect(scene.places()).toEqual([[CONFIG, 6]]);
  });

  test("can be mended", async () => {
    const scene = openPull({ [CONFIG]: "ignor: [a]\n", [CARD]: good() }, { [CONFIG]: "ignore: [a]\n" });
    expect((await scene.run()).exitCode).toBe(0);
  });
});
