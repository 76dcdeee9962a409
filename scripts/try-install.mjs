// Proves that what is committed works far from this checkout and its node_modules.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { startFakeGitHub } from "../test/support/fake-github/index.js";
import { runAction } from "../test/support/fake-github/run-action.js";
import { createRepository } from "../test/support/repository.js";

const scratch = mkdtempSync(join(tmpdir(), "specgate-install-"));
const clone = join(scratch, "clone");
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8" }).trim();

function tryCli(name, source) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  run(project, "npm", "install", "--no-audit", "--no-fund", source);
  cpSync(join(clone, "docs/examples"), join(project, "specs"), { recursive: true });
  const check = (path) =>
    spawnSync(join(project, "node_modules/.bin/specgate"), ["check", path], { cwd: project, encoding: "utf8" });
  assert.match(check("specs/valid").stdout, /Passed: 2 specs are valid/);
  assert.equal(check("specs/broken").status, 1);
  console.log(`The CLI works when installed from ${name}.`);
}

async function tryAction() {
  const repository = createRepository({ "README.md": "Agents\n" });
  repository.commit("topic", { "toolspec.json": readFileSync(join(clone, "docs/examples/broken/toolspec.json")) });
  const pull = repository.openPullRequest("topic");
  const fake = await startFakeGitHub(repository);
  try {
    const { exitCode, outputs } = await runAction(fake, repository.checkout("pull_request", pull), { root: clone });
    assert.deepEqual([exitCode, outputs.errors, fake.reviewComments(pull).length], [1, "1", 2]);
  } finally {
    await fake.close();
    repository.remove();
  }
  console.log("The action works from a clone with no node_modules.");
}

try {
  run(".", "git", "clone", "--quiet", ".", clone);
  tryCli("a tarball", join(scratch, run(clone, "npm", "pack", "--silent", "--pack-destination", scratch)));
  tryCli("git", `git+${pathToFileURL(clone)}`);
  await tryAction();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
