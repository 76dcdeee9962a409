import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, expect, onTestFinished } from "vitest";
import { startFakeGitHub } from "../support/fake-github/index.js";
import { runAction } from "../support/fake-github/run-action.js";
import { createRepository } from "../support/repository.js";
import { namedCard, pretty, skill } from "../support/specs.js";

export const fake = await startFakeGitHub();
afterAll(() => fake.close());

export const CARD = "shelf/agent-card.json";
export const OTHER = "desk/agent-card.json";
export const TOOLS = "library/toolspec.json";
export const README = { "README.md": "Agents.\n" };
export const STREAMING = '"streaming"';

export const good = (name = "shelf", fields = {}) =>
  pretty(namedCard(name, { capabilities: { streaming: false }, ...fields }));
/** Its one error is a wrong type, on the line of STREAMING. */
export const bad = (name = "shelf", fields = {}) => good(name, { capabilities: { streaming: "yes" }, ...fields });
export const skills = (...ids) => ids.map((id) => skill({ id, name: `Do ${id}`, description: `Does the ${id} job.` }));
export const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split("\n").length;

/** A pull request that makes `changes` to `files`. `run` checks out an event, lets `before` be the earlier steps, and runs. */
export function openPull(files, changes, settings = {}) {
  const repository = createRepository({ "LICENCE.txt": "Free.\n", ...files });
  onTestFinished(() => repository.remove());
  repository.commit("topic", changes);
  const pull = repository.openPullRequest("topic");
  fake.reset(repository, settings);
  return {
    repository,
    pull,
    push: (more) => repository.commit("topic", more),
    comments: () => fake.reviewComments(pull),
    places: () => fake.reviewComments(pull).map(({ path, line }) => [path, line]),
    summaries: () => fake.issueComments(pull).map(({ body }) => body),
    async run({ event = "pull_request", branch = undefined, before = undefined, ...options } = {}) {
      const job = repository.checkout(event, branch ?? pull);
      before?.(job);
      fake.clearLog();
      return withReport(await runAction(fake, job, options), job);
    },
  };
}

function withReport(result, job) {
  expect(result.stderr).toBe("");
  expect(result.stdout).not.toMatch(/^\s+at .+:\d+:\d+|a bug in specgate/m);
  const { files, "report-file": reportFile } = result.outputs;
  const report = reportFile && JSON.parse(readFileSync(reportFile, "utf8"));
  const problems = report?.files.flatMap(({ path, findings }) =>
    findings.filter(({ severity }) => severity !== "notice").map(({ rule }) => `${path} ${rule}`),
  );
  return { ...result, job, report, problems, files: files && JSON.parse(files) };
}

export function write({ workspace }, path, text) {
  mkdirSync(dirname(join(workspace, path)), { recursive: true });
  writeFileSync(join(workspace, path), text);
}

export function git({ workspace }, ...args) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  execFileSync("git", [...identity, ...args], { cwd: workspace, env: { PATH: process.env.PATH }, stdio: "pipe" });
}

/** As actions/checkout with `ref`. */
export const checkOut = (ref) => (job) => {
  git(job, "fetch", "--depth=1", "origin", ref);
  git(job, "checkout", "--detach", "FETCH_HEAD");
};
