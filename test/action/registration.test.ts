import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { catalogueForTest } from "../support/fake-registry/for-test.js";
import { pretty, tool, toolList } from "../support/specs.js";
import { ALPHA, BETA, cardAt, cardText, NO_TOKEN, setUp, TWO_CARDS } from "./registration-setup.js";

const TOOLS = "library/toolspec.json";
const HOST = "hidden-host.example.com";
const TEMPLATES = {
  [ALPHA]: cardAt("Alpha", "https://${HOST}/a2a"),
  [TOOLS]: pretty(toolList(tool({ title: "Find a book" }))),
  "specgate.yml": `specs: { ${TOOLS}: { url: "https://\${HOST}/mcp", trim: true } }`,
};
const vars = `HOST=${HOST}`;
const prune = true;

describe("a push to the default branch", () => {
  test("registers filled and trimmed specs, reports them, and writes nothing the second time", async () => {
    const { registry, push } = await setUp(TEMPLATES);
    const first = await push(undefined, { vars });
    const { alpha, "library-mcp": library } = registry.services();
    expect(first.exitCode).toBe(0);
    expect(alpha.agentSpec.content.supportedInterfaces[0].url).toBe(`https://${HOST}/a2a`);
    expect(library.interfaces[0].url).toBe(`https://${HOST}/mcp`);
    expect(library.mcpServerSpec.content).toEqual(toolList());
    expect(first.registered).toEqual([
      { path: ALPHA, id: "alpha", action: "create", registryResource: alpha.registryResource },
      { path: TOOLS, id: "library-mcp", action: "create", registryResource: library.registryResource },
    ]);
    expect(first.summary).toMatch(/### Registration\n[\s\S]*2 created/);
    expect(first.stdout.match(/alpha created/g)).toHaveLength(1);
    expect(first.commands).toContainEqual({ name: "add-mask", properties: {}, message: registry.token });
    expect(first.shown).not.toContain(registry.token);
    expect(first.shown).not.toContain(HOST);

    registry.requests.length = 0;
    expect((await push(undefined, { vars })).rows).toEqual(["unchanged alpha", "unchanged library-mcp"]);
    expect(registry.requests.map(({ method }) => method)).toEqual(["GET"]);
  });

  test("sends each spec to a catalogue, with its source, and refuses to prune there", async () => {
    const { repository, registry, push } = await setUp(TEMPLATES, catalogueForTest);
    const { exitCode, registered } = await push(undefined, { vars });
    const source = (path) => ({ repository: "acme/agents", path, commit: repository.tip() });
    expect(exitCode).toBe(0);
    expect(registered.map(({ id }) => registry.entries.get(id))).toMatchObject([
      { kind: "agent-card", url: `https://${HOST}/a2a`, source: source(ALPHA) },
      { kind: "toolspec", url: `https://${HOST}/mcp`, source: source(TOOLS), content: toolList() },
    ]);
    const refused = await push(undefined, { vars, prune });
    expect([refused.exitCode, registry.writes().length]).toEqual([1, 2]);
    expect(refused.stdout).toContain("Turn prune off");
  });

  test.each([
    ["an error", cardText("Beta", { skills: [] })],
    ["broken JSON", "{"],
    ["an unfilled placeholder", cardAt("Beta", "https://${HOST}/a2a")],
  ])("holds back a file with %s, sends the rest and fails, whatever fail-on says", async (_, text) => {
    const { registry, push } = await setUp({ ...TWO_CARDS, [BETA]: text });
    const { exitCode, rows, summary } = await push(undefined, { "fail-on": "never" });
    expect([exitCode, rows, registry.ids()]).toEqual([1, ["create alpha"], ["alpha"]]);
    expect(summary).toContain("1 spec did not reach the registry");
  });

  test("fails without a token", async () => {
    const { registry, push } = await setUp(TWO_CARDS);
    const { exitCode, stdout } = await push(undefined, NO_TOKEN);
    expect([exitCode, registry.requests]).toEqual([1, []]);
    expect(stdout).toMatch(/::error::.*There is no token.*registry-token/);
  });

  test("repeats neither the token nor a variable when the registry does", async () => {
    const { registry, push } = await setUp(TEMPLATES);
    const message = `${registry.token} may not register https://${HOST}/a2a`;
    registry.inject({ method: "POST", url: "alpha", operationError: { code: 3, message } });
    const { exitCode, rows, stdout, shown } = await push(undefined, { vars });
    expect([exitCode, rows]).toEqual([1, ["create library-mcp"]]);
    expect(stdout).toContain("[redacted] may not register https://${HOST}/a2a");
    expect(shown).not.toContain(registry.token);
    expect(shown).not.toContain(HOST);
  });

  test("keeps one service through a copy, a move and a rename", async () => {
    const copy = "public/.well-known/agent-card.json";
    const { registry, push } = await setUp({ [ALPHA]: cardText("Alpha"), [copy]: cardText("Alpha") });
    expect((await push()).rows).toEqual(["create alpha"]);
    const moved = { [ALPHA]: null, [copy]: null, [BETA]: cardAt("Beta", "https://example.com/Alpha") };
    expect((await push(moved, { prune })).rows).toEqual(["update alpha"]);
    expect(Object.values(registry.services())).toMatchObject([{ displayName: "Beta" }]);
  });

  test("leaves a service that is not ours, until adopt is on", async () => {
    const { registry, push } = await setUp(TWO_CARDS);
    registry.edit("by-hand", { agentSpec: { type: "A2A_AGENT_CARD", content: JSON.parse(cardText("Alpha")) } });
    const refused = await push(undefined, { prune });
    expect([refused.exitCode, refused.rows]).toEqual([1, ["create beta"]]);
    expect(refused.summary).toContain("Turn on adopt");
    expect((await push(undefined, { adopt: true })).rows).toEqual(["update by-hand", "unchanged beta"]);
  });
});

describe("prune", () => {
  test("lists an orphan while it is off, and deletes it once it is on", async () => {
    const { registry, push } = await setUp(TWO_CARDS);
    await push();
    expect((await push({ [BETA]: null })).summary).toMatch(/orphan.*Turn on prune/);
    expect((await push(undefined, { prune })).rows).toEqual(["unchanged alpha", "delete beta"]);
    expect(registry.ids()).toEqual(["alpha"]);
  });

  test("spares every service whose file is not really gone", async () => {
    const { repository, registry, run } = await setUp({ ...TWO_CARDS, ".gitignore": "built.json" });
    const first = repository.checkout("push");
    writeFileSync(join(first.workspace, "built.json"), cardText("Built"));
    await run(first, { files: "*/agent-card.json\nbuilt.json" });
    repository.branch("start");
    const sparse = ({ workspace }) => execFileSync("git", ["sparse-checkout", "set", "alpha"], { cwd: workspace });
    const moved = (text) => ({ [BETA]: null, "moved/agent-card.json": text });
    const cases: Record<string, { branch?; changes?; inputs?; prepare? }> = {
      unbuilt: {},
      ignored: { inputs: { ignore: BETA } },
      "outside the globs": { inputs: { files: ALPHA } },
      sparse: { prepare: sparse },
      unparsable: { changes: { [BETA]: "<<<" } },
      "moved and unparsable": { changes: moved("<<<") },
      "moved, with its URL unfilled": { changes: moved(cardAt("Beta", "${URL}")) },
      "on another ref": { branch: "other", changes: { [BETA]: null }, inputs: { register: "always" } },
      "no spec found": { changes: { [ALPHA]: null, [BETA]: null } },
    };
    for (const [name, { branch = "main", changes = {}, inputs, prepare }] of Object.entries(cases)) {
      repository.branch("main", "start");
      repository.commit(branch, changes);
      const job = repository.checkout("push", branch);
      prepare?.(job);
      const { summary } = await run(job, { prune, ...inputs });
      expect(summary, name).toMatch(/built.*orphan/);
      expect(registry.ids(), name).toEqual(["alpha", "beta", "built"]);
    }
  });
});

describe("when it writes", () => {
  test.each([
    ["auto", "schedule", "main", 2],
    ["auto", "workflow_dispatch", "main", 2],
    ["auto", "push", "other", 0],
    ["auto", "workflow_run", "main", 0],
    ["always", "workflow_run", "other", 2],
    ["dry-run", "push", "main", 0],
    ["never", "push", "main", 0],
  ])("register: %s, on %s of %s, makes %i writes", async (register, event, branch, writes) => {
    const { repository, registry, run } = await setUp(TWO_CARDS);
    repository.commit(branch, { "README.md": "Agents." });
    const { exitCode, registered, stdout } = await run(repository.checkout(event, branch), { register });
    expect([exitCode, registry.writes().length, registered.length]).toEqual([0, writes, writes]);
    if (writes === 0) expect(stdout).toContain(register === "dry-run" ? "2 will be created" : "Nothing is registered");
  });

  test.each(["pull_request", "pull_request_target", "merge_group"])("never on %s, even with always", async (event) => {
    const { repository, registry, run, propose } = await setUp({ "README.md": "Agents." });
    const job = repository.checkout(event, propose(TWO_CARDS));
    const { exitCode, registered, summary } = await run(job, { register: "always", prune, adopt: true });
    expect([exitCode, registered, registry.writes()]).toEqual([0, [], []]);
    expect(summary).toContain("2 will be created");
  });

  test("a run behind the tip sends what the tip has too, warns of the rest and prunes nothing", async () => {
    const gamma = "gamma/agent-card.json";
    const { repository, registry, run, push } = await setUp({ [gamma]: cardText("Gamma") });
    await push();
    repository.commit("main", { ...TWO_CARDS, [gamma]: null });
    const late = repository.checkout("push");
    repository.commit("main", { [BETA]: cardText("Beta", { version: "2.0.0" }) });
    const { exitCode, rows, annotations } = await run(late, { prune });
    expect([exitCode, rows, registry.ids()]).toEqual([0, ["create alpha"], ["alpha", "gamma"]]);
    expect(annotations).toEqual([{ level: "warning", message: expect.stringContaining(BETA) }]);

    repository.commit("main", { "specgate.yml": "max-bytes: 9000" });
    expect((await run(late)).rows).toEqual([]);
  });

  test.each([
    ["a tracked card", {}, BETA, cardText("Beta", { version: "1.0.1" }), ["create alpha"]],
    ["the config", { "specgate.yml": "max-bytes: 9000" }, "specgate.yml", "max-bytes: 9001", []],
    ["a config that git lacks", {}, "specgate.yml", "max-bytes: 9001", []],
  ])("a run behind the tip holds back what depends on %s, if a step wrote it", async (_, files, path, text, rows) => {
    const { repository, run } = await setUp({ ...TWO_CARDS, ...files });
    const late = repository.checkout("push");
    repository.commit("main", { "README.md": "Newer." });
    writeFileSync(join(late.workspace, path), text);
    expect(await run(late)).toMatchObject({ exitCode: 0, rows });
  });

  test.each([
    [true, []],
    [false, ["create alpha"]],
  ])("after a 409, with the tip moved: %s, a run registers %j", async (moves, rows) => {
    const { repository, github, registry, push } = await setUp({ [ALPHA]: cardText("Alpha") });
    registry.inject({ method: "POST", status: 409 });
    const ref = { object: { sha: moves ? "f".repeat(40) : repository.tip() } };
    github.fail(/git\/ref/, { nth: 2, status: 200, body: ref });
    expect((await push()).rows).toEqual(rows);
  });

  test("always registers what is checked out, as for a rollback, and never another commit in its place", async () => {
    const { repository, run } = await setUp({ [ALPHA]: cardText("Alpha") });
    const { workspace } = repository.checkout("push");
    repository.commit("main", { [BETA]: cardText("Beta") });
    const pushed = repository.checkout("push");
    const job = { workspace, env: { ...pushed.env, GITHUB_WORKSPACE: workspace } };
    expect((await run(job)).stdout).toContain("the checkout is not the commit that started this run");
    expect(await run(job, { register: "always", scope: "changed" })).toMatchObject({ exitCode: 1, rows: [] });
    expect((await run(job, { register: "always" })).rows).toEqual(["create alpha"]);
  });

  test("a run that cannot read the tip fails and sends nothing", async () => {
    const { github, registry, push } = await setUp(TWO_CARDS);
    github.fail(/git\/ref/, { status: 403, body: { message: "Resource not accessible by integration" } });
    const { exitCode, stdout } = await push();
    expect([exitCode, registry.requests]).toEqual([1, []]);
    expect(stdout).toMatch(/Nothing was registered.*contents: read/);
  });
});
