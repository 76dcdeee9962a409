import { describe, expect, test } from "vitest";
import { pretty, tool, toolList } from "../support/specs.js";
import { bad, CARD, checkOut, fake, good, lineOf, OTHER, openPull, README, STREAMING, skills, TOOLS } from "./scene.js";

const withSkills = (...ids) => good("shelf", { skills: skills(...ids) });

describe("the merge result", () => {
  test.each([
    ["first", ["new", "a", "b"], ["a", "b", "new"]],
    ["last", ["a", "b", "new"], ["new", "a", "b"]],
  ])("two valid edits repeat an id, the pull request's coming %s", async (_, ours, theirs) => {
    const scene = openPull({ [CARD]: withSkills("a", "b") }, { [CARD]: withSkills(...ours) });
    scene.repository.commit("main", { [CARD]: withSkills(...theirs) });
    const { exitCode, problems } = await scene.run();
    expect([exitCode, problems]).toEqual([1, [`${CARD} duplicate-name`]]);
    expect(scene.places()).toEqual([[CARD, lineOf(withSkills(...ours), '"new"')]]);
  });

  test("comments are on the head's lines when the base has shifted them", async () => {
    const scene = openPull({ [CARD]: good() }, { [CARD]: bad() }, { latency: 150 });
    scene.repository.commit("main", { [CARD]: `\n\n\n${good()}` });
    const { annotations, report, summary } = await scene.run();
    const line = lineOf(bad(), STREAMING);
    expect([scene.places(), annotations[0].line]).toEqual([[[CARD, line]], line]);
    expect(summary).toContain(`#L${line})`);
    expect(report.files[0].findings[0].line).toBe(line + 3);
    expect(fake.roundTrips).toBeLessThanOrEqual(4);
  });

  test("when the head cannot be read then, only the review is lost", async () => {
    const scene = openPull({ [CARD]: good() }, { [CARD]: bad() });
    scene.repository.commit("main", { [CARD]: `\n${good()}` });
    fake.fail(/graphql|git\/trees/, { status: 403 });
    const { exitCode, summary } = await scene.run();
    expect([exitCode, scene.comments(), scene.summaries().length]).toEqual([1, [], 1]);
    expect(summary).not.toContain("/blob/");
  });

  test("an edit is followed into the file that the base renamed, and no other spec is blamed", async () => {
    const moved = "moved/agent-card.json";
    const scene = openPull({ [CARD]: good(), [OTHER]: bad("desk") }, { [CARD]: bad() });
    scene.repository.commit("main", { [moved]: { renamedFrom: CARD } });
    const { exitCode, problems } = await scene.run();
    expect([exitCode, problems, scene.summaries().length]).toEqual([1, [`${moved} wrong-type`], 1]);
  });
});

describe("what counts as a spec", () => {
  test.each([
    ["was one on the base", good(), 1, ["agent.json"]],
    ["never was", '{ "title": "Agent" }', 0, []],
  ])("an agent.json that %s", async (_, before, ...expected) => {
    const { exitCode, files } = await openPull({ "agent.json": before }, { "agent.json": "{}" }).run();
    expect([exitCode, files]).toEqual(expected);
  });

  test("a changed card that nothing covers earns a notice", async () => {
    const { exitCode, annotations } = await openPull({}, { "shelf.json": good() }).run();
    expect(exitCode).toBe(0);
    expect(annotations).toMatchObject([{ level: "notice", file: "shelf.json", title: "specgate: uncovered-spec" }]);
  });
});

describe("breaking changes", () => {
  const MOVED = "moved/agent-card.json";
  const both = withSkills("a", "b");

  test.each([
    ["a lost skill", { [CARD]: withSkills("a") }, "1", [CARD]],
    ["a new skill", { [CARD]: withSkills("a", "b", "c") }, "0", [CARD]],
    ["a new card", { [OTHER]: good("desk") }, "0", [OTHER]],
    ["a renamed card", { [MOVED]: { renamedFrom: CARD } }, "0", [MOVED]],
    ["a renamed card that loses a skill", { [MOVED]: { renamedFrom: CARD, content: withSkills("a") } }, "1", [MOVED]],
  ])("%s", async (_, changes, breaking, expected) => {
    const scene = openPull({ [CARD]: both }, changes);
    const { exitCode, outputs, files } = await scene.run();
    expect([exitCode, outputs.breaking, outputs.warnings, files]).toEqual([0, breaking, breaking, expected]);
    expect(scene.summaries().map((body) => body.includes("**Breaking**"))).toEqual([breaking === "1"]);
  });

  test("a removed card", async () => {
    const scene = openPull({ [CARD]: both }, { [CARD]: null });
    const { exitCode, outputs, files, report } = await scene.run();
    const [{ path, status, changes }] = report.files;
    expect([exitCode, files, path, status, changes[0].impact]).toEqual([0, [], CARD, "removed", "breaking"]);
    expect([outputs.breaking, scene.comments()]).toEqual([String(changes.length), []]);
    expect(scene.summaries()).toEqual([expect.stringContaining("1 spec removed")]);
  });

  test("one is a comment on its line, and blocks where the config says so", async () => {
    const stricter = pretty(toolList(tool({ inputSchema: { ...tool().inputSchema, required: ["title"] } })));
    const config = { "specgate.yml": "rules: { breaking-change: error }\n" };
    const scene = openPull({ ...config, [TOOLS]: pretty(toolList()) }, { [TOOLS]: stricter });
    expect((await scene.run()).exitCode).toBe(1);
    const [{ line, body }] = scene.comments();
    expect(body).toContain('Tool "find_book" now requires "title"');
    expect(stricter.split("\n")[line - 1]).toMatch(/"required"|"title"$/);
  });

  test.each([
    ["the merge", {}],
    ["the head", { before: checkOut("topic") }],
    ["the default branch", { event: "pull_request_target" }],
    ["a merge group", { event: "merge_group" }],
  ])("what the base has gained is not lost, in a checkout of %s", async (_, options) => {
    const scene = openPull({ [CARD]: both }, { [CARD]: both.replace("1.4.0", "1.4.1") });
    scene.repository.commit("main", { [CARD]: withSkills("a", "b", "c"), [OTHER]: good("desk") });
    const { outputs, files, report } = await scene.run(options);
    expect([outputs.breaking, files, report.files[0].notCompared]).toEqual(["0", [CARD], undefined]);
  });

  test.each([
    ["does not parse", "{ oops", undefined, undefined],
    ["cannot be fetched", good(), /graphql|git\/trees/, undefined],
    ["has no known merge base", good(), /compare/, checkOut("topic")],
  ])("a base that %s costs only the comparison", async (_, base, route, before) => {
    const scene = openPull({ [CARD]: base }, { ...README, [CARD]: bad() });
    if (route) fake.fail(route, { status: 404 });
    const { problems, outputs, report, summary } = await scene.run({ before, inputs: { "fail-on": "never" } });
    expect([problems, outputs.breaking, report.passed]).toEqual([[`${CARD} wrong-type`], "0", true]);
    expect(report.files[0].notCompared).toBeTruthy();
    expect(summary).toMatch(/not compared|no comparison/i);
  });
});
