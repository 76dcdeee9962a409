import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bad, CARD, checkOut, fake, git, good, lineOf, OTHER, openPull, README, STREAMING, write } from "./scene.js";

const LINE = lineOf(bad(), STREAMING);
/** The other card was broken before, which is not this change's fault. */
const breakCard = (settings = {}) => openPull({ [CARD]: good(), [OTHER]: bad("desk") }, { [CARD]: bad() }, settings);

describe("events", () => {
  test.each(["pull_request", "pull_request_target"])("%s blocks a broken card on its line", async (event) => {
    const scene = breakCard();
    const { exitCode, problems, annotations, summary } = await scene.run({ event });
    expect([exitCode, problems]).toEqual([1, [`${CARD} wrong-type`]]);
    expect(annotations).toMatchObject([
      { level: "error", file: CARD, line: LINE, col: 18, endColumn: 22, title: "specgate: wrong-type" },
      { level: "error", message: expect.stringContaining("specgate: 1 error in 1 spec") },
    ]);
    expect(scene.places()).toEqual([[CARD, LINE]]);
    expect(fake.reviews(scene.pull)).toMatchObject([{ state: "COMMENTED", commit_id: scene.repository.tip("topic") }]);
    expect(scene.summaries()).toEqual([expect.stringContaining(summary.trim())]);
    expect(summary).toContain(`/blob/${scene.repository.tip("topic")}/${CARD}#L${LINE})`);
    expect(summary).toContain("locate-book");
  });

  test("a merge group is judged on what it changes, and gets no comment", async () => {
    const { exitCode, files } = await breakCard().run({ event: "merge_group" });
    expect([exitCode, files, fake.writes]).toEqual([1, [CARD], []]);
  });

  test.each(["push", "workflow_dispatch", "schedule"])("%s checks every spec without a token", async (event) => {
    const { exitCode, files, summary } = await breakCard().run({
      event,
      branch: "main",
      inputs: { "github-token": "" },
    });
    expect([exitCode, files, fake.requests]).toEqual([1, [OTHER, CARD], []]);
    expect(summary).toContain(`${OTHER}#L${LINE})`);
  });

  test.each([
    ["a push", "topic", [CARD]],
    ["the first push of a branch", "main", [OTHER, CARD]],
  ])("scope: changed, on %s", async (_, branch, expected) => {
    const scene = breakCard();
    scene.push({ [CARD]: good() });
    expect((await scene.run({ event: "push", branch, inputs: { scope: "changed" } })).files).toEqual(expected);
  });

  test("scope: changed checks everything when GitHub does not know the commit before the push", async () => {
    const scene = openPull({ [CARD]: good() }, { "README.md": "Agents." });
    fake.fail(/compare/, { status: 404, body: { message: "Not Found" } });
    scene.push({ "README.md": "More agents." });
    const result = await scene.run({ event: "push", branch: "topic", inputs: { scope: "changed" } });
    expect(result).toMatchObject({ exitCode: 0, files: [CARD] });
    expect(result.stdout).toContain("every spec is checked");
  });
});

describe("checkouts", () => {
  const moveTo = (folder) => (job) => {
    renameSync(job.workspace, `${job.workspace}-moved`);
    mkdirSync(join(job.workspace, folder, ".."), { recursive: true });
    renameSync(`${job.workspace}-moved`, join(job.workspace, folder));
  };
  const headInSubfolder = (job) => {
    checkOut("topic")(job);
    git(job, "remote", "set-url", "origin", `${fake.url}/Acme/agents.git`);
    moveTo("ours")(job);
    git(job, "init", "another");
    git(job, "-C", "another", "remote", "add", "origin", `${fake.url}/not-acme/agents`);
  };
  const commitOnTop = (job) => git(job, "commit", "--allow-empty", "-m", "Build");

  test.each([
    ["the head", "pull_request", checkOut("topic")],
    ["another ref", "pull_request", checkOut("main")],
    ["another ref", "merge_group", checkOut("main")],
    ["the head", "pull_request_target", checkOut("topic")],
    ["a subfolder", "pull_request", moveTo("source/agents")],
    ["the head, beside another repository", "pull_request", headInSubfolder],
    ["a step's own commit", "pull_request", commitOnTop],
    ["only the card's folder", "pull_request", (job) => git(job, "sparse-checkout", "set", "shelf")],
  ])("of %s on %s", async (_, event, before) => {
    const { exitCode, problems, annotations } = await breakCard().run({ event, before });
    expect([exitCode, problems]).toEqual([1, [`${CARD} wrong-type`]]);
    expect(annotations[0]).toMatchObject({ file: CARD, line: LINE });
  });

  test("a sparse checkout that leaves out the changed spec does not pass", async () => {
    const { exitCode, problems } = await breakCard().run({
      before: (job) => git(job, "sparse-checkout", "set", "docs"),
    });
    expect([exitCode, problems]).toEqual([1, [`${CARD} unreadable-file`]]);
  });

  test("without a checkout it says to add one", async () => {
    const before = ({ workspace }) => rmSync(join(workspace, ".git"), { recursive: true });
    const { exitCode, annotations, outputs } = await breakCard().run({ before });
    expect([exitCode, outputs.valid]).toEqual([1, "false"]);
    expect(annotations).toMatchObject([{ message: expect.stringContaining('Add "- uses: actions/checkout@v7"') }]);
  });
});

describe("specs whose changes git cannot show", () => {
  const BUILT = "build/agent-card.json";
  const ignored = { ".gitignore": "build/\n" };

  test.each([
    ["generated", {}, {}, [BUILT]],
    ["generated, ignored and named", ignored, { files: "build/*.json" }, [BUILT]],
    ["modified by a step", { [BUILT]: good() }, {}, [BUILT]],
    ["generated and ignored", ignored, {}, []],
  ])("%s", async (_, files, inputs, expected) => {
    const scene = openPull(files, README);
    const result = await scene.run({ inputs, before: (job) => write(job, BUILT, bad()) });
    expect([result.exitCode, result.files, scene.comments()]).toEqual([expected.length, expected, []]);
    expect(scene.summaries()).toHaveLength(expected.length);
    expect(result.summary).not.toContain("/blob/");
  });

  test("a spec that is now built instead of committed is not gone", async () => {
    const scene = openPull({ [CARD]: good() }, { [CARD]: null });
    const { report, outputs } = await scene.run({ before: (job) => write(job, CARD, good()) });
    expect([report.files.map(({ path }) => path), outputs.breaking]).toEqual([[CARD], "0"]);
  });

  test.each(["pull_request", "pull_request_target"])("on %s a link is judged by its target", async (event) => {
    const scene = openPull({ [CARD]: { symlink: "../source.txt" }, "source.txt": good() }, { "source.txt": bad() });
    expect((await scene.run({ event })).problems).toEqual([`${CARD} wrong-type`]);
  });

  test.each(["pull_request", "pull_request_target"])("on %s a link that leaves is not followed", async (event) => {
    const scene = openPull({}, { [CARD]: { symlink: "../../temp/event.json" } });
    expect((await scene.run({ event })).problems).toEqual([`${CARD} unreadable-file`]);
    expect(scene.places()).toEqual([[CARD, 1]]);
  });
});

describe("the list of changed files", () => {
  test("when it is cut, every spec is checked", async () => {
    const scene = openPull(
      { [CARD]: good(), [OTHER]: good("desk") },
      { ...README, [CARD]: bad() },
      { maxPullFiles: 1 },
    );
    const { exitCode, files, problems } = await scene.run();
    expect([exitCode, files, problems]).toEqual([1, [OTHER, CARD], [`${CARD} wrong-type`]]);
  });

  test.each([
    ["pull_request", /files$/, { status: 403 }, 'Give the job "pull-requests: read"'],
    ["pull_request", /files$/, { status: 200, body: null }, "GitHub is unavailable"],
    ["merge_group", /compare/, { status: 404 }, "Could not compare"],
  ])("when it fails on %s with %s %j, not even fail-on: never passes", async (event, route, fault, said) => {
    const scene = openPull({}, { [CARD]: good() });
    fake.fail(route, fault);
    const { exitCode, outputs, annotations } = await scene.run({ event, inputs: { "fail-on": "never" } });
    expect([exitCode, outputs.valid, fake.writes]).toEqual([1, "false", []]);
    expect(annotations).toMatchObject([{ level: "error", message: expect.stringContaining(said) }]);
  });

  test.each(["pull_request", "pull_request_target"])(
    "a moved head on %s is judged as it was, in silence",
    async (event) => {
      const scene = breakCard();
      const { exitCode, files, stdout } = await scene.run({
        event,
        before: () => scene.push({ [CARD]: good(), ...README }),
      });
      expect([exitCode, files, fake.writes]).toEqual([1, [CARD], []]);
      expect(stdout).toContain("has a newer commit");
    },
  );
});
