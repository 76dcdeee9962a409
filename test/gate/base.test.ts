import { expect, test } from "vitest";
import { baselineAt } from "../../src/gate/git-history.js";
import { Workspace } from "../../src/gate/workspace.js";
import { card, namedCard, skill, tool, toolList } from "../support/specs.js";
import { git, pathsOf, plainFolder, reportIn, repositoryWith, rulesOf, write } from "./repository.js";

const [A, B] = ["a/agent-card.json", "b/agent-card.json"];
const twoSkills = card({ skills: [skill(), skill({ id: "renew" })] });

function reportAfter(before, after, isStaged = true) {
  const root = write(repositoryWith(before), after);
  if (isStaged) git(root, "add", "-A");
  return reportIn(root, { base: "main" });
}

/** The path, what happened to it, and whether callers break. */
const outline = ({ path, change, changes }) =>
  [path, change?.status, changes.some(({ impact }) => impact === "breaking") && "breaking"].filter(Boolean).join(" ");

const CASES = [
  ["nothing changed", { [A]: "{" }, {}, []],
  ["added", { [A]: "{" }, { [B]: card() }, [`${B} added`]],
  ["changed", { [A]: twoSkills }, { [A]: card() }, [`${A} modified breaking`]],
  ["removed", { [A]: card() }, { [A]: null }, [`${A} removed breaking`]],
  ["renamed", { [A]: card() }, { [A]: null, [B]: card() }, [`${B} renamed`]],
  ["moved and rewritten", { [A]: twoSkills }, { [A]: null, [B]: JSON.stringify(card()) }, [`${B} renamed breaking`]],
  ["renamed out of sight", { [A]: card() }, { [A]: null, "test/agent-card.json": card() }, [`${A} removed breaking`]],
  ["copied", { [A]: card() }, { [B]: card() }, [`${B} added`]],
  ["one of two copies removed", { [A]: card(), [B]: card() }, { [B]: null }, [`${B} removed`]],
  ["broken until it looks like no spec", { "agent.json": card() }, { "agent.json": "{}" }, ["agent.json modified"]],
  ["a removed file that was no spec", { "agent.json": { hello: 1 } }, { "agent.json": null }, []],
  ["a link", { "real.json": card(), [A]: { symlink: "../real.json" } }, {}, [A]],
  [
    "a link's target",
    { "real.json": twoSkills, [A]: { symlink: "../real.json" } },
    { "real.json": card() },
    [`${A} modified breaking`],
  ],
  [
    "one of two equal tool lists removed",
    { "toolspec.json": toolList(), "tools.json": toolList() },
    { "tools.json": null },
    ["tools.json removed"],
  ],
  ["a huge file that shares a spec's name", { [A]: card() }, { "tools.json": " ".repeat(2_200_000) }, []],
  ["a changed config", { [A]: card() }, { "specgate.yml": "profile: google" }, [A]],
  [
    "a path with brackets, spaces and Korean",
    { "[도서 관]/toolspec.json": toolList() },
    { "[도서 관]/toolspec.json": toolList(tool({ name: "other" })) },
    ["[도서 관]/toolspec.json modified breaking"],
  ],
];

test.each(CASES)("%s, staged or not", async (_, before, after, expected) => {
  for (const isStaged of [true, false]) {
    expect((await reportAfter(before, after, isStaged)).files.map(outline)).toEqual(expected);
  }
});

test("a base that does not parse costs only the comparison", async () => {
  const { files } = await reportAfter({ [A]: "{" }, { [A]: card({ name: 1 }) });
  expect(files).toMatchObject([{ notCompared: expect.stringContaining("base"), findings: [{ rule: "wrong-type" }] }]);
});

test("what the base gained after the branch parted is no change", async () => {
  const root = repositoryWith({ [A]: card() });
  git(root, "branch", "work");
  git(write(root, { [A]: twoSkills }), "commit", "-am", "More");
  git(root, "switch", "work");
  expect((await reportIn(root, { base: "main" })).files).toEqual([]);
});

test("a build output is always checked", async () => {
  const { files } = await reportAfter({ ".gitignore": "a", "specgate.yml": { files: [A] }, [A]: "{" }, {});
  expect(pathsOf(files)).toEqual([A]);
});

test("a changed spec that nothing covers earns a notice", async () => {
  const { others } = await reportAfter({}, { "librarian.json": card() });
  expect(others.map(rulesOf)).toEqual([["uncovered-spec"]]);
});

test.each([{ ignore: ["a"] }, { files: [B] }, { rules: { "wrong-type": "off" } }])(
  "%j is not unseen",
  async (config) => {
    const before = { [A]: card({ name: 1 }), [B]: namedCard("b") };
    const { others } = await reportAfter(before, { "specgate.yml": config });
    expect(others.flatMap(rulesOf)).toContain("loosened-config");
  },
);

test.each(["nothing", "--all", ""])("the ref %j is refused", async (base) => {
  await expect(baselineAt(new Workspace(repositoryWith({})), base)).rejects.toThrow("no merge base");
});

test("a base needs a repository", async () => {
  await expect(reportIn(plainFolder({}), { base: "main" })).rejects.toThrow("needs a git repository");
});
