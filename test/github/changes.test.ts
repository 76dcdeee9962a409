import { describe, expect, it } from "vitest";
import {
  blobIdOf,
  compareCommits,
  fake,
  listTree,
  manyFiles,
  numberedLines,
  openPull,
  readBranchTip,
  readPullRequest,
} from "./setup.js";

describe("readPullRequest", () => {
  it("tells each kind of change", async () => {
    const { github, pull, head } = openPull(
      { "edited.json": "a\n", "gone.json": "b\n", "link.json": "c\n", "old.json": numberedLines(9) },
      {
        "edited.json": "z\n",
        "gone.json": null,
        "link.json": { symlink: "edited.json" },
        "new.json": { renamedFrom: "old.json" },
        "날씨 [1].json": "d\n",
      },
    );
    const idOf = (text) => blobIdOf(Buffer.from(text), head);
    expect(await readPullRequest(github, pull.number)).toEqual({
      headSha: head,
      complete: true,
      files: [
        { path: "edited.json", status: "modified", blobId: idOf("z\n"), patch: "@@ -1 +1 @@\n-a\n+z" },
        { path: "gone.json", status: "removed", patch: "@@ -1 +0,0 @@\n-b" },
        { path: "link.json", status: "modified", blobId: idOf("edited.json"), patch: expect.any(String) },
        { path: "new.json", status: "renamed", previousPath: "old.json", blobId: idOf(numberedLines(9)) },
        { path: "날씨 [1].json", status: "added", blobId: idOf("d\n"), patch: "@@ -0,0 +1 @@\n+d" },
      ],
    });
  });

  it.each([
    [450, 1],
    [undefined, 2],
    [120, 2],
    [700, 1],
  ])("reads every page when it expects %s files, in %i round trips", async (expected, roundTrips) => {
    const { github, pull } = openPull({}, manyFiles(450));
    fake.settings.latency = 300;
    const { files, complete } = await readPullRequest(github, pull.number, expected);
    expect(files.map(({ path }) => path)).toEqual(Object.keys(manyFiles(450)).sort());
    expect([complete, fake.roundTrips]).toEqual([true, roundTrips]);
  });

  it("knows a cut list whatever the count says, and asks for no page past it", async () => {
    const { github, pull, head } = openPull({}, manyFiles(3_001));
    fake.fail(/pulls\/1$/, { status: 200, body: { head: { sha: head }, changed_files: 3_000 } });
    const { files, complete } = await readPullRequest(github, pull.number, 3_001);
    expect([files.length, complete, fake.requests.length]).toEqual([3_000, false, 31]);
  });

  it.each([404, 409, 500])("never takes a %i for an empty page", async (status) => {
    const { github, pull } = openPull({}, manyFiles(101));
    fake.fail(/files$/, { status, nth: 2 });
    await expect(readPullRequest(github, pull.number)).rejects.toThrow("Could not read the changes of pull request 1");
  });
});

describe("compareCommits", () => {
  it("gives the merge base, and only the head's changes since", async () => {
    const { github, repository, base, head } = openPull({}, { "ours.json": "1" });
    const moved = repository.commit("main", { "theirs.json": "2" });
    expect(await compareCommits(github, moved, head)).toMatchObject({
      mergeBase: base,
      files: [{ path: "ours.json" }],
      complete: true,
    });
  });

  it.each([
    [299, true],
    [301, false],
  ])("of %i files is complete: %s", async (amount, complete) => {
    const { github, base, head } = openPull({}, manyFiles(amount));
    expect(await compareCommits(github, base, head)).toMatchObject({ complete });
  });
});

it("reads the tip of a branch with any name", async () => {
  const { github, repository } = openPull();
  const tip = repository.commit("release/v1#2", { "a.json": "1" });
  expect(await readBranchTip(github, "release/v1#2")).toBe(tip);
  await expect(readBranchTip(github, "release")).rejects.toThrow("GitHub did not find it");
});

it("lists the files of a commit, and knows a cut list", async () => {
  const { github, base } = openPull({ "a/card.json": "{}", link: { symlink: "a/card.json" } });
  expect(await listTree(github, base)).toEqual({
    complete: true,
    entries: [
      { path: "a/card.json", blobId: blobIdOf(Buffer.from("{}"), base), isSymlink: false, size: 2 },
      { path: "link", blobId: expect.any(String), isSymlink: true, size: 11 },
    ],
  });
  fake.settings.maxTreeEntries = 2;
  expect(await listTree(github, base)).toMatchObject({ complete: false });
});
