import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, specgate } from "../support/cli.js";
import { pretty, tool, toolList } from "../support/specs.js";

const FILES = { "one.json": toolList(), "two.json": toolList(tool(), tool({ name: "renew" })), "broken.json": "{" };

test.each([
  ["one.json two.json", 0, "none breaking"],
  ["two.json one.json", 1, '"renew"'],
  ["two.json one.json --format json", 1, '"impact": "breaking"'],
  ["two.json one.json --format markdown", 1, "renew"],
  ["one.json broken.json", 2, '"broken.json" is not JSON'],
  ["none.json one.json", 2, 'There is no file "none.json"'],
])("specgate diff %s exits with %i", async (line, exitCode, words) => {
  const run = await specgate(folderWith(FILES), ["diff", ...line.split(" ")]);
  expect(run.stdout + run.stderr).toContain(words);
  expect(run.exitCode).toBe(exitCode);
});

test("a version may come through a pipe", async () => {
  const root = folderWith(FILES);
  execFileSync("mkfifo", [join(root, "pipe")]);
  const [run] = await Promise.all([
    specgate(root, ["diff", "pipe", "one.json"]),
    writeFile(join(root, "pipe"), pretty(toolList())),
  ]);
  expect(run).toMatchObject({ exitCode: 0, stdout: "No change.\n" });
});

test("huge unions are unknown, in little memory", async () => {
  const union = (prefix) => {
    const anyOf = Array.from({ length: 45_000 }, (_, n) => ({ const: prefix + n }));
    return JSON.stringify(toolList(tool({ inputSchema: { type: "object", properties: { shelf: { anyOf } } } })));
  };
  const root = folderWith({ "a.json": union("a"), "b.json": union("b") });
  const run = await specgate(root, ["diff", "a.json", "b.json"], { nodeFlags: ["--max-old-space-size=256"] });
  expect(run).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("too complex") });
});
