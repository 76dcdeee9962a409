import { execFileSync } from "node:child_process";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folderWith, specgate } from "../support/cli.js";
import { catalogueForTest, googleForTest } from "../support/fake-registry/for-test.js";
import { createRepository } from "../support/repository.js";
import { card, endpoint, namedCard, pretty, tool, toolList } from "../support/specs.js";

const [ALPHA, BETA] = ["alpha/agent-card.json", "beta/agent-card.json"];
const TWO_CARDS = { [ALPHA]: pretty(namedCard("Alpha")), [BETA]: pretty(namedCard("Beta")) };
const OWNER = ["--repository", "acme/agents"];

function register(folder, { flags, token }, ...args) {
  return specgate(folder, ["register", ...flags, ...args], { env: { SPECGATE_REGISTRY_TOKEN: token } });
}

/** Its clones are those of a CI: one commit deep, and with no origin/HEAD. */
function origin(files) {
  const repository = createRepository(files);
  onTestFinished(() => repository.remove());
  return { repository, clone: (branch?) => repository.checkout("push", branch).workspace };
}

test.each([
  ["Agent Registry", googleForTest, "2 created", "2 unchanged"],
  ["a catalogue", catalogueForTest, "2 sent", "2 sent"],
])("registers with %s, filled and trimmed, after a dry run that writes nothing", async (_, start, first, second) => {
  const registry = await start();
  const folder = folderWith({
    [ALPHA]: card({ supportedInterfaces: [endpoint("https://${HOST}/a2a")] }),
    "toolspec.json": toolList(tool({ title: "Trimmed away" })),
    "specgate.yml": 'specs: { toolspec.json: { id: "${STAGE}-tools", url: "https://${HOST}/mcp", trim: true } }',
  });
  const args = [...OWNER, "--var", "HOST=hidden.example.com", "--var", "STAGE=test"];
  expect((await register(folder, registry, ...args, "--dry-run")).stdout).toContain("2 will be");
  expect(registry.writes()).toEqual([]);

  const { exitCode, stdout, stderr } = await register(folder, registry, ...args);
  const sent = JSON.stringify(registry.writes().map(({ body }) => body));
  expect([exitCode, stderr]).toEqual([0, ""]);
  expect(stdout).toContain(first);
  expect(stdout).not.toMatch(new RegExp(`${registry.token}|hidden.example`));
  expect(registry.ids()).toContain("test-tools");
  expect(sent).toContain("https://hidden.example.com/a2a");
  expect(sent).not.toMatch(/\$\{|Trimmed away/);
  expect((await register(folder, registry, ...args)).stdout).toContain(second);
});

test("holds back a bad file, sends the rest and exits 1", async () => {
  const registry = await googleForTest();
  const folder = folderWith({ ...TWO_CARDS, [BETA]: namedCard("Beta", { skills: [] }) });
  const { exitCode, stdout } = await register(folder, registry, ...OWNER);
  expect([exitCode, registry.ids()]).toEqual([1, ["alpha"]]);
  expect(stdout).toContain(`${BETA}: not sent. It has errors.`);
});

test.each([
  ["no token", { token: "" }, OWNER, "SPECGATE_REGISTRY_TOKEN"],
  ["a wrong token", { token: "stale" }, OWNER, "did not accept the token"],
  ["no destination", { flags: [] }, OWNER, "There is no registry"],
  ["no repository", {}, [], "--repository OWNER/NAME"],
  ["--prune outside git", {}, [...OWNER, "--prune"], "tip of the default branch"],
])("exits 2 with %s", async (_, change, args, words) => {
  const registry = await googleForTest();
  const { exitCode, stderr } = await register(folderWith(TWO_CARDS), { ...registry, ...change }, ...args);
  expect([exitCode, registry.writes()]).toEqual([2, []]);
  expect(stderr).toContain(words);
});

test("takes the repository from origin, and another one needs --adopt", async () => {
  const registry = await googleForTest();
  const folder = origin(TWO_CARDS).clone();
  execFileSync("git", ["remote", "set-url", "origin", "git@example.com:Acme/First.git"], { cwd: folder });
  await register(folder, registry);
  const refused = await register(folder, registry, ...OWNER);
  expect(refused.exitCode).toBe(1);
  expect(refused.stdout).toMatch(/conflict.*"acme\/first".*adopt/);
  expect((await register(folder, registry, ...OWNER, "--adopt")).stdout).toContain("2 updated");
});

test("a move or a rename keeps its service, without --prune and without origin/HEAD", async () => {
  const registry = await googleForTest();
  const { repository, clone } = origin(TWO_CARDS);
  await register(clone(), registry, ...OWNER);
  const renamed = pretty({ ...namedCard("Alpha"), name: "Omega" });
  repository.commit("main", { "omega/agent-card.json": { renamedFrom: ALPHA, content: renamed } });
  const folder = clone();
  // This one is not even committed.
  mkdirSync(join(folder, "moved"));
  renameSync(join(folder, BETA), join(folder, "moved/agent-card.json"));
  const { exitCode, stdout } = await register(folder, registry, ...OWNER);
  expect([exitCode, registry.ids()]).toEqual([0, ["alpha", "beta"]]);
  expect(stdout).toContain(`alpha updated. Moved from "${ALPHA}".`);
  expect(stdout).toContain(`beta updated. Moved from "${BETA}".`);
});

test("--prune deletes only what the tip of origin's default branch has lost", async () => {
  const registry = await googleForTest();
  const { repository, clone } = origin(TWO_CARDS);
  const prune = (folder) => register(folder, registry, ...OWNER, "--prune");
  const early = clone();
  await prune(early);
  execFileSync("git", ["rm", "--quiet", BETA], { cwd: early });
  expect((await prune(early)).stdout).toMatch(/beta orphan/);

  repository.commit("other", { [BETA]: null });
  expect((await prune(clone("other"))).exitCode).toBe(2);
  repository.commit("main", { [BETA]: null });
  expect((await prune(early)).exitCode).toBe(2);
  expect(registry.ids()).toEqual(["alpha", "beta"]);

  const current = clone();
  expect((await prune(current)).stdout).toContain("beta deleted");
  rmSync(join(current, ALPHA));
  await prune(current);
  expect(registry.ids()).toEqual(["alpha"]);
});

test.each([
  ["modified", { "specgate.yml": "max-bytes: 9000" }],
  ["untracked", {}],
])("--prune refuses a config that is %s", async (_, config) => {
  const registry = await googleForTest();
  const folder = origin({ ...TWO_CARDS, ...config }).clone();
  await register(folder, registry, ...OWNER, "--prune");
  writeFileSync(join(folder, "specgate.yml"), `specs: { ${ALPHA}: { id: trial } }`);
  const { exitCode, stderr } = await register(folder, registry, ...OWNER, "--prune");
  expect([exitCode, registry.ids()]).toEqual([2, ["alpha", "beta"]]);
  expect(stderr).toContain('"specgate.yml" has changes that are not committed');
});
