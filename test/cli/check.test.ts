import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { plainFolder, repositoryWith, write } from "../gate/repository.js";
import { folderWith, specgate } from "../support/cli.js";
import { card, namedCard, tool, toolList } from "../support/specs.js";

const FILES = {
  "good/agent-card.json": namedCard("good"),
  "bad/agent-card.json": namedCard("bad", { version: 1 }),
  "odd/toolspec.json": toolList(tool({ name: "find.book" })),
  "wrong.yml": "profil: spec",
};

async function pathsChecked(cwd, ...args) {
  const { stdout } = await specgate(cwd, ["check", "--format", "json", ...args]);
  return JSON.parse(stdout).files.map(({ path }) => path);
}

test.each([
  ["check", 1, "bad/agent-card.json:4:14"],
  ["check good", 0, "good/agent-card.json"],
  ["check odd", 0, "tool-name"],
  ["check odd --fail-on warning", 1, "tool-name"],
  ["check --fail-on never", 0, "wrong-type"],
  ["check --format markdown", 1, "locate-book"],
  ["check --format sarif", 1, '"ruleId": "wrong-type"'],
  ["check --config wrong.yml --fail-on never", 2, "wrong.yml:1:1"],
  ["check --config none.yml", 2, "does not exist"],
  ["check none.json", 2, 'No spec was found at "none.json"'],
  ["check --format xml", 2, "Allowed choices"],
  ["check --var HOST", 2, "NAME=value"],
  ["check --help", 0, "Exit codes"],
  ["chek", 2, "Did you mean check?"],
  ["rules", 0, "tool-name"],
  ["rules tool-name", 0, "Anthropic"],
  ["rules tool-nam", 2, 'Did you mean "tool-name"?'],
])("specgate %s exits with %i", async (line, exitCode, words) => {
  const run = await specgate(folderWith(FILES), line.split(" "));
  expect(run.stdout + run.stderr).toContain(words);
  expect(run.stdout + run.stderr).not.toMatch(/^\s+at .*:\d+/m);
  expect(run.exitCode).toBe(exitCode);
});

test.each([
  ["a repository", repositoryWith],
  ["a folder with a config", plainFolder],
])("a subfolder of %s is checked alone, under the root's config", async (_, create) => {
  const cwd = join(create({ ...FILES, "specgate.yaml": "rules: { tool-name: error }" }), "odd");
  const run = await specgate(cwd, ["check"]);
  expect(run).toMatchObject({ exitCode: 1, stdout: expect.stringMatching(/^toolspec\.json:4:15/m) });
  expect(run.stdout).not.toContain("agent-card.json");
});

test("paths may have backslashes, be absolute, or lie outside the repository", async () => {
  const [root, outside] = [repositoryWith(FILES), folderWith({ "x/agent-card.json": card(), "y.json": card() })];
  const typed = [".\\good\\agent-card.json", join(root, "odd"), join(outside, "x"), join(outside, "*.json")];
  expect(await pathsChecked(root, ...typed)).toEqual([
    expect.stringMatching(/^\.\.\/.*\/x\/agent-card\.json$/),
    expect.stringMatching(/^\.\.\/.*\/y\.json$/),
    "good/agent-card.json",
    "odd/toolspec.json",
  ]);
});

test("--base reports what changed, and every file that is named", async () => {
  const root = write(repositoryWith(FILES), { "odd/toolspec.json": toolList() });
  expect(await pathsChecked(root, "--base", "main")).toEqual(["odd/toolspec.json"]);
  expect(await pathsChecked(root, "--base", "main", "bad/agent-card.json")).toEqual(["bad/agent-card.json"]);
});

test("without git, a search says so and a named file is still checked", async () => {
  const root = repositoryWith(FILES);
  const withoutGit = (...args) => specgate(root, ["check", ...args], { env: { PATH: root } });
  const refusal = { exitCode: 2, stderr: expect.stringContaining("git is not installed") };
  expect(await withoutGit()).toMatchObject(refusal);
  expect(await withoutGit("--base", "main")).toMatchObject(refusal);
  expect(await withoutGit("good/agent-card.json")).toMatchObject({ exitCode: 0 });
});

test("a broken repository is no pass", async () => {
  const run = await specgate(write(repositoryWith(FILES), { ".git/index": "broken" }), ["check"]);
  expect(run).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('"git ls-files" failed') });
});

test("files past the limits are refused in little memory", async () => {
  const cycle = { type: "object", $ref: "#/$defs/a", $defs: { a: { $ref: "#/$defs/b" }, b: { $ref: "#/$defs/a" } } };
  const root = folderWith({
    "cycle.toolspec.json": toolList(tool({ inputSchema: cycle })),
    "deep.toolspec.json": "[".repeat(100_000) + "]".repeat(100_000),
    "huge.toolspec.json": "",
    "line.toolspec.json": JSON.stringify(toolList(tool({ description: "x".repeat(5e6) }))),
    "many.toolspec.json": JSON.stringify({ tools: Array.from({ length: 50_000 }, (_, n) => ({ name: `t${n}` })) }),
  });
  truncateSync(join(root, "huge.toolspec.json"), 200 * 2 ** 20);
  const run = await specgate(root, ["check", "--format", "json"], { nodeFlags: ["--max-old-space-size=256"] });
  const [cyclic, ...refused] = JSON.parse(run.stdout).files;
  expect(run.exitCode).toBe(1);
  expect(cyclic.tools).toHaveLength(1);
  expect(refused.map(({ findings }) => findings.map(({ rule }) => rule).join())).toEqual([
    "over-limit",
    "unreadable-file",
    "unreadable-file",
    "over-limit",
  ]);
});
