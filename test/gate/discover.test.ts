import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { card, namedCard, toolList } from "../support/specs.js";
import { pathsOf, plainFolder, reportIn, repositoryWith, rulesOf, write } from "./repository.js";

const cardsAt = (...paths) => Object.fromEntries(paths.map((path) => [path, namedCard(path)]));
const checkedIn = async (root, request?) => pathsOf((await reportIn(root, request)).files);
const ERC_8004 = { type: "https://eips.ethereum.org/EIPS/eip-8004#registration-v1", name: "On chain" };

describe.each([
  ["in a repository", repositoryWith],
  ["outside a repository", plainFolder],
])("%s", (_, create) => {
  test("a spec's name is enough, however broken the file", async () => {
    const names = [".well-known/agent-card.json", "AgentCard.json", "a/AGENT_CARD.JSON", "x.agent-card.json"];
    const all = [...names, "ToolSpec.json", "x.toolspec.json"].sort();
    const { files } = await reportIn(create(Object.fromEntries([...all, "reagent.json"].map((name) => [name, "{"]))));
    expect(files.map((file) => [file.path, ...rulesOf(file)])).toEqual(all.map((name) => [name, "invalid-json"]));
  });

  test("content decides for a shared name, and what is left out is listed", async () => {
    const checked = {
      "a/agent.json": { url: "https://example.com", skills: [] },
      "agent-cards/x.json": namedCard("x"),
      "b/agent.json": '{ "protocolVersion": ',
      "both/agent-card.json": card(ERC_8004),
      "mcp-tools.json": toolList(),
    };
    const skipped = {
      "agent_cards/index.json": ["x"],
      "c/agent.json": { name: "x", capabilities: {}, skills: [] },
      "chain/agent-card.json": ERC_8004,
      "d/agent.json": "{ not json",
      "test/agent-card.json": "{",
      "tools.json": { tools: ["hammer"] },
    };
    const report = await reportIn(create({ ...checked, ...skipped, "node_modules/x/agent-card.json": "{" }));
    expect(pathsOf(report.files)).toEqual(Object.keys(checked));
    expect(pathsOf(report.skipped)).toEqual(Object.keys(skipped));
  });

  test("with no spec it says where it looked", async () => {
    const report = await reportIn(create({ "package.json": {}, "app/agent-card.json/route.ts": "" }));
    expect(report).toMatchObject({ files: [], couldNotCheck: false, searched: expect.stringContaining("toolspec") });
  });

  test("a link is read only when it leads to a file of the project", async () => {
    const outside = plainFolder(cardsAt("agent-card.json"));
    const root = create({
      "real.json": card(),
      "inside/agent-card.json": { symlink: "../real.json" },
      "dangling/agent-card.json": { symlink: "nothing.json" },
      "git/agent-card.json": { symlink: "../vendor/.git/config" },
      "loop/agent-card.json": { symlink: "agent-card.json" },
      "outside/agent-card.json": { symlink: join(outside, "agent-card.json") },
      elsewhere: { symlink: outside },
    });
    const { files } = await reportIn(write(root, { "vendor/.git/config": "[core]" }));
    expect(Object.fromEntries(files.map(({ path, findings }) => [path, findings[0]?.message]))).toEqual({
      "inside/agent-card.json": undefined,
      "dangling/agent-card.json": expect.stringContaining("link to nothing"),
      "git/agent-card.json": expect.stringContaining("never read"),
      "loop/agent-card.json": expect.stringContaining("link to nothing"),
      "outside/agent-card.json": expect.stringContaining("out of the repository"),
    });
  });

  test.each(["[id]", "(api)", "a b", "a,b", "{a,b}", "도서관", "c++", "!new"])(
    "a folder may be called %s",
    async (name) => {
      const path = `x/${name}/agent-card.json`;
      const root = create({ ...cardsAt(path, "x/i/agent-card.json", "x/a/agent-card.json"), ".gitignore": "x" });
      for (const typed of [path, `x/${name}`]) expect(await checkedIn(root, { paths: [typed] })).toEqual([path]);
    },
  );

  test.each(["[id]", "(api)", "a b", "도서관"])("a glob may pass through %s", async (name) => {
    const root = create({ ...cardsAt(`${name}/one.json`, "other/one.json"), ".gitignore": "*.json" });
    expect(await checkedIn(root, { paths: [`${name}/*.json`] })).toEqual([`${name}/one.json`]);
  });
});

describe("what git ignores", () => {
  const files = { ".gitignore": "out\n", "site/package.json": {}, ...cardsAt("site/out/agent-card.json") };

  test("is left out by default", async () => {
    expect(await checkedIn(repositoryWith(files))).toEqual([]);
  });

  test.each(["site/out/agent-card.json", "site/out", "site", "**/out/*.json"])("is checked as %s", async (entry) => {
    const root = repositoryWith(files);
    expect(await checkedIn(root, { paths: [entry] })).toEqual(["site/out/agent-card.json"]);
    expect(await checkedIn(write(root, { "specgate.yml": { files: [entry] } }))).toEqual(["site/out/agent-card.json"]);
  });

  test("is checked when it is a link that a glob matches", async () => {
    const root = repositoryWith({ ...files, "site/out/link.json": { symlink: "nothing" } });
    expect(await checkedIn(root, { paths: ["site/out/*.json"] })).toContain("site/out/link.json");
  });
});

test.each([
  [{ files: ["a/*.json"] }, ["a/agent-card.json"]],
  [{ files: [".\\a\\*.json"] }, ["a/agent-card.json"]],
  [{ files: ["**/*.json", "!b/**"] }, ["a/agent-card.json"]],
  [{ ignore: ["b/"] }, ["a/agent-card.json"]],
  [{ ignore: ["b/**", "!b/keep/**"] }, ["a/agent-card.json", "b/keep/agent-card.json"]],
])("the config %j selects %j", async (config, expected) => {
  const specs = cardsAt("a/agent-card.json", "b/agent-card.json", "b/keep/agent-card.json");
  expect(await checkedIn(plainFolder({ ...specs, "specgate.yml": config }))).toEqual(expected);
});

test.each(["nothing.json", "x/**/*.json", "docs"])("%s matches nothing, which is an error", async (entry) => {
  const root = plainFolder({ "docs/a.md": "", "agent-card.json": card() });
  await expect(reportIn(root, { paths: [entry] })).rejects.toThrow(`No spec was found at "${entry}"`);
  const report = await reportIn(write(root, { "specgate.yml": { files: ["agent-card.json", entry] } }));
  expect(report).toMatchObject({ couldNotCheck: true, others: [{ findings: [{ path: ["files", 1] }] }] });
});

test("a named folder that is called like a spec is an error", async () => {
  const { files } = await reportIn(plainFolder({ "agent-card.json/a.txt": "" }), { paths: ["agent-card.json"] });
  expect(files.map(rulesOf)).toEqual([["unreadable-file"]]);
});

test("whoever names a test folder means it", async () => {
  const root = plainFolder(cardsAt("test/agent-card.json"));
  expect(await checkedIn(root, { paths: ["test"] })).toEqual(["test/agent-card.json"]);
});

test("settings for a file that is not there are reported", async () => {
  const report = await reportIn(plainFolder({ "specgate.yml": { specs: { "gone/*.json": { trim: true } } } }));
  expect(report.others.map(rulesOf)).toEqual([["unused-setting"]]);
});
