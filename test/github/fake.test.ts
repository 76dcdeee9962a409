import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runAction } from "../support/fake-github/run-action.js";
import { fake, numberedLines, openPull } from "./setup.js";

describe("the fake", () => {
  const good = { path: "card.json", line: 10, body: "Fine." };

  it.each([
    { line: 14 },
    { start_line: 10 },
    { start_line: 10, line: 30 },
    { path: "other.json" },
    { subject_type: "file" },
    { body: "x".repeat(65_537) },
  ])("refuses a whole review for bad comment %#", async (flaw) => {
    const { github, pull } = openPull(
      { "card.json": numberedLines(40) },
      { "card.json": numberedLines(40, { 10: "ten", 30: "thirty" }) },
    );
    const review = { owner: "acme", repo: "agents", pull_number: pull.number, event: "COMMENT", body: "A review." };
    const post = (comments) => github.octokit.rest.pulls.createReview({ ...review, comments });
    await expect(post([good, { ...good, ...flaw }])).rejects.toMatchObject({ status: 422 });
    await post([good]);
    expect(fake.reviewComments(pull)).toHaveLength(1);
  });

  it("refuses to say who the job's token is", async () => {
    await expect(openPull().github.octokit.request("GET /user")).rejects.toMatchObject({ status: 403 });
  });
});

describe("a checkout", () => {
  it.each([
    ["pull_request", "MAIN\n.\n.\nTOPIC\n", /^refs\/pull\/1\/merge$/],
    ["merge_group", "MAIN\n.\n.\nTOPIC\n", /^refs\/heads\/gh-readonly-queue\/main\/pr-1-/],
    ["pull_request_target", "MAIN\n.\n.\nb\n", /^refs\/heads\/main$/],
    ["push", "a\n.\n.\nTOPIC\n", /^refs\/heads\/topic$/],
  ])("for %s holds one commit", (event, content, ref) => {
    const { repository, pull } = openPull(
      { card: "a\n.\n.\nb\n", link: { symlink: "card" } },
      { card: "a\n.\n.\nTOPIC\n" },
    );
    repository.commit("main", { card: "MAIN\n.\n.\nb\n" });
    const { workspace, env } = repository.checkout(event, event === "push" ? "topic" : pull);
    expect(readFileSync(join(workspace, "card"), "utf8")).toBe(content);
    expect(readlinkSync(join(workspace, "link"))).toBe("card");
    expect(execFileSync("git", ["rev-list", "HEAD"], { cwd: workspace, encoding: "utf8" })).toBe(`${env.GITHUB_SHA}\n`);
    expect(env.GITHUB_REF).toMatch(ref);
  });
});

it("runs an action as the runner does", async () => {
  const { repository, pull } = openPull({}, { "card.json": "{}" });
  const job = repository.checkout("pull_request", pull);
  const root = job.env.RUNNER_TEMP;
  mkdirSync(join(root, "dist/action"), { recursive: true });
  writeFileSync(join(root, "action.yml"), "inputs: { a-token: { default: '${{ github.token }}' }, b: {}, c: {} }");
  writeFileSync(
    join(root, "dist/action/index.js"),
    `import(${JSON.stringify(new URL("../../node_modules/@actions/core/lib/core.js", import.meta.url))}).then((core) => {
      core.setOutput("inputs", ["a-token", "b", "c"].map((name) => core.getInput(name)).join("\\n"));
      core.setOutput("empty", "");
      core.warning("50%\\n::two", { file: "a,b.json", startLine: 3 });
      core.info("text ##[error]forged");
      core.summary.addRaw("Summary").write();
      process.exitCode = 1;
    });`,
  );
  expect(await runAction(fake, job, { root, inputs: { c: true } })).toMatchObject({
    exitCode: 1,
    outputs: { inputs: `${fake.token}\n\ntrue`, empty: "" },
    annotations: [
      { level: "warning", message: "50%\n::two", file: "a,b.json", line: 3 },
      { level: "error", message: "forged" },
    ],
    summary: "Summary",
  });
});
