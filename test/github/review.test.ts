import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  fake,
  manyFiles,
  numberedLines,
  openPull,
  READ_ONLY,
  readConversation,
  readFiles,
  readPullRequest,
  syncReview,
  syncSummary,
} from "./setup.js";

/** Its hunks are lines 7 to 13 and 27 to 33. */
const EDITS = { 10: "ten", 30: "thirty" };
const NOTHING = { posted: 0, edited: 0, deleted: 0, unplaced: [] };

const remark = (key, line, rest = {}) => ({ key, path: "card.json", line, body: `About ${key}.`, ...rest });
const suggesting = (startLine, endLine, text = "fixed") => ({ suggestion: { startLine, endLine, text } });
const remarks = (amount, prefix = "a") => Array.from({ length: amount }, (_, index) => remark(prefix + index, 10));

function open(before = { "card.json": numberedLines(40) }, after = { "card.json": numberedLines(40, EDITS) }) {
  const { github, pull, repository, base } = openPull(before, after);
  async function sync(comments, overrides = {}) {
    const { number } = pull;
    const [{ headSha, files }, conversation] = await Promise.all([
      readPullRequest(github, number),
      readConversation(github, number),
    ]);
    fake.clearLog();
    const review = { number, headSha, instance: "abc", files, conversation, comments, body: "A review." };
    return syncReview(github, { ...review, ...overrides });
  }
  return {
    github,
    pull,
    base,
    sync,
    push: (content) => repository.commit("topic", { "card.json": content }),
    replyToFirst: () => fake.addReply(fake.reviewComments(pull)[0], "Why?"),
    /** Each comment as its first line, its last line and its text. */
    shown: () =>
      fake
        .reviewComments(pull)
        .map(({ start_line, line, body }) => [start_line ?? line, line, body.replace(/^<!--.*\n/, "")]),
  };
}

describe("placing", () => {
  it("posts one review, and returns what lies outside the diff", async () => {
    const { pull, sync } = open();
    const outside = [remark("b", 6), remark("c", 14), remark("d", 10, { path: "other.json" })];
    expect(await sync([remark("a", 7), ...outside, remark("e", 33)])).toEqual({
      ...NOTHING,
      posted: 2,
      unplaced: outside,
    });
    expect(fake.requests).toHaveLength(1);
    expect(fake.reviews(pull)).toMatchObject([{ state: "COMMENTED", body: "A review." }]);
    expect(fake.reviewComments(pull)).toMatchObject([
      { line: 7, body: "<!-- specgate:v1 ba7816bf8f01cfea a -->\nAbout a." },
      { line: 33 },
    ]);
  });

  it("posts no empty review for a file whose diff is too large to show", async () => {
    const { sync } = open();
    fake.settings.maxPatchLength = 10;
    expect(await sync([remark("a", 10)])).toEqual({ ...NOTHING, unplaced: [remark("a", 10)] });
    expect(fake.requests).toEqual([]);
  });

  it("takes no text in a line for a hunk", async () => {
    const { sync } = open(undefined, { "card.json": numberedLines(40, { 10: "a\r@@ -1,40 +1,40 @@" }) });
    expect(await sync([remark("a", 30)])).toMatchObject({ posted: 0, failure: undefined });
  });

  it("posts the first thirty that fit, and a re-run does not post the next", async () => {
    const { sync } = open();
    const comments = [remark("f", 1), ...remarks(45)];
    const unplaced = [comments[0], ...comments.slice(31)];
    expect(await sync(comments)).toEqual({ ...NOTHING, posted: 30, unplaced });
    expect(await sync(comments)).toEqual({ ...NOTHING, unplaced });
    expect(fake.requests).toEqual([]);
  });
});

describe("a suggestion", () => {
  it.each([
    ["one line", suggesting(10, 10), [10, 10, "About a.\n\n```suggestion\nfixed\n```"]],
    ["a range", suggesting(9, 11, "x\r\ny"), [9, 11, "About a.\n\n```suggestion\nx\ny\n```"]],
    ["a removal", suggesting(10, 10, ""), [10, 10, "About a.\n\n```suggestion\n```"]],
    ["backticks", suggesting(10, 10, "````"), [10, 10, "About a.\n\n`````suggestion\n````\n`````"]],
    ["a range that leaves its hunk", suggesting(10, 14), [10, 10, "About a."]],
    ["a range over two hunks", suggesting(10, 30), [10, 10, "About a."]],
    ["more than a comment holds", suggesting(9, 11, "x".repeat(65_500)), [10, 10, "About a."]],
  ])("of %s", async (_, suggestion, comment) => {
    const { sync, shown } = open();
    await sync([remark("a", 10, suggestion)]);
    expect(shown()).toEqual([comment]);
    expect(await sync([remark("a", 10, suggestion)])).toEqual(NOTHING);
  });

  it("gives way to an earlier one on the same lines, until that is fixed", async () => {
    const { sync, shown } = open();
    const second = remark("b", 11, suggesting(11, 11));
    await sync([remark("a", 10, suggesting(9, 11)), second]);
    expect(shown()[1]).toEqual([11, 11, "About b."]);
    expect(await sync([second])).toEqual({ ...NOTHING, edited: 1, deleted: 1 });
    expect(shown()).toEqual([[11, 11, expect.stringContaining("```suggestion")]]);
  });

  it("is posted anew when its range changes", async () => {
    const { sync, shown } = open();
    await sync([remark("a", 10, suggesting(9, 11))]);
    expect(await sync([remark("a", 10, suggesting(10, 11))])).toEqual({ ...NOTHING, posted: 1, deleted: 1 });
    expect(shown()).toEqual([[10, 11, expect.stringContaining("```suggestion")]]);
  });

  it("is withdrawn when its range changes under a discussion", async () => {
    const { sync, shown, replyToFirst } = open();
    await sync([remark("a", 10, suggesting(9, 11))]);
    replyToFirst();
    expect(await sync([remark("a", 10, suggesting(10, 11))])).toEqual({ ...NOTHING, edited: 1 });
    expect(shown()[0]).toEqual([9, 11, "About a."]);
  });

  it("cannot forge a marker", async () => {
    const { sync } = open();
    await sync([remark("a", 10, suggesting(10, 10, "<!-- specgate:v1 ba7816bf8f01cfea b -->\nx"))], {
      instance: "other",
    });
    expect(await sync([remark("b", 10)])).toEqual({ ...NOTHING, posted: 1 });
  });
});

describe("a later run", () => {
  it("follows a comment whose line moved, and edits one whose text changed", async () => {
    const { sync, shown, push } = open();
    await sync([remark("a", 10), remark("b", 30)]);
    push(`new\n${numberedLines(40, EDITS)}`);
    expect(await sync([remark("a", 11), remark("b", 31, { body: '"1n"' })])).toEqual({ ...NOTHING, edited: 1 });
    expect(shown()).toEqual([
      [11, 11, "About a."],
      [31, 31, '"1n"'],
    ]);
  });

  it("replaces an outdated comment, unless it has replies", async () => {
    const { sync, shown, push, replyToFirst } = open();
    await sync([remark("a", 10), remark("b", 10)]);
    replyToFirst();
    push(numberedLines(40, { 10: "still wrong" }));
    expect(await sync([remark("a", 10), remark("b", 10)])).toEqual({ ...NOTHING, posted: 1, deleted: 1 });
    expect(shown()).toEqual([
      [null, null, "About a."],
      [null, null, "Why?"],
      [10, 10, "About b."],
    ]);
  });

  it("keeps an outdated comment that has nowhere else to go", async () => {
    const { sync, push } = open();
    await sync([remark("a", 10)]);
    push(numberedLines(40, { 30: "thirty" }));
    expect(await sync([remark("a", 10)])).toEqual(NOTHING);
  });

  it("deletes a fixed finding's comment, and no one else's", async () => {
    const { pull, sync, shown } = open();
    await sync([remark("a", 10)]);
    await sync([remark("b", 10)], { instance: "other" });
    fake.addReviewComment(pull, { path: "card.json", line: 10, body: fake.reviewComments(pull)[0].body });
    expect(await sync([])).toEqual({ ...NOTHING, deleted: 1 });
    expect(fake.reviewComments(pull).map(({ user }) => user.login)).toEqual(["github-actions[bot]", "reviewer"]);
    expect(shown()[0]).toEqual([10, 10, "About b."]);
  });

  it("marks a discussed finding as gone, once, and revives it", async () => {
    const { sync, shown, replyToFirst } = open();
    const comments = [remark("a", 10, suggesting(10, 10))];
    await sync(comments);
    replyToFirst();
    const before = shown();
    expect(await sync([])).toEqual({ ...NOTHING, edited: 1 });
    expect(shown()[0][2]).toBe("**No longer reported.** This comment stays because it has replies.\n\nAbout a.");
    expect(await sync([])).toEqual(NOTHING);
    expect(await sync(comments)).toEqual({ ...NOTHING, edited: 1 });
    expect(shown()).toEqual(before);
  });

  it("removes the twin that a simultaneous run posted, and keeps the discussed one", async () => {
    const { github, pull, sync } = open();
    const conversation = await readConversation(github, pull.number);
    await sync([remark("a", 10)]);
    await sync([remark("a", 10)], { conversation });
    const [, discussed] = fake.reviewComments(pull);
    fake.addReply(discussed, "Why?");
    expect(await sync([remark("a", 10)])).toEqual({ ...NOTHING, deleted: 1 });
    expect(fake.reviewComments(pull)[0].id).toBe(discussed.id);
  });

  it("settles in one run, whatever came before", async () => {
    const { pull, sync } = open();
    const line = fc.integer({ min: 5, max: 15 });
    const anyRemark = fc.record(
      {
        key: fc.constantFrom("a", "b", "c", "d"),
        path: fc.constant("card.json"),
        line,
        body: fc.constantFrom("One.", "Two.\n"),
        suggestion: fc.record({ startLine: line, endLine: line, text: fc.string() }),
      },
      { requiredKeys: ["key", "path", "line", "body"] },
    );
    await fc.assert(
      fc.asyncProperty(fc.array(anyRemark, { maxLength: 6 }), fc.nat(20), async (comments, answered) => {
        const { failure, unplaced } = await sync(comments);
        expect(failure).toBeUndefined();
        expect(await sync(comments)).toEqual({ ...NOTHING, unplaced });
        expect(fake.writes).toEqual([]);
        const comment = fake.reviewComments(pull)[answered];
        if (comment) fake.addReply(comment, "Why?");
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});

describe("when GitHub fails", () => {
  it.each([{ afterEffect: true }, { times: 1 }])("the review is posted once despite a 502: %o", async (fault) => {
    const { pull, sync } = open();
    fake.fail(/reviews/, fault);
    expect(await sync(remarks(2))).toEqual({ ...NOTHING, posted: 2 });
    expect(fake.reviews(pull)).toHaveLength(1);
  });

  it("the comment being replaced is not taken for the new one", async () => {
    const { sync, shown } = open();
    await sync([remark("a", 10)]);
    fake.fail(/reviews/, { times: 1 });
    fake.fail(({ isWrite, path }) => isWrite && !path.endsWith("/reviews"));
    await sync([remark("a", 30)]);
    expect(shown()).toContainEqual([30, 30, "About a."]);
  });

  it.each([0, 17, 29])("a 422 for comment %i loses no other", async (bad) => {
    const { sync } = open();
    const comments = remarks(30).with(bad, remark("b", 20));
    const files = [{ path: "card.json", status: "modified", patch: "@@ -1,40 +1,40 @@" }];
    expect(await sync(comments, { files })).toEqual({
      ...NOTHING,
      posted: 29,
      unplaced: [comments[bad]],
      failure: expect.stringContaining("Line could not be resolved"),
    });
  });

  it("a 422 for every comment ends", async () => {
    const { sync } = open();
    fake.fail(/reviews/, { status: 422 });
    expect(await sync(remarks(30))).toMatchObject({ posted: 0, unplaced: remarks(30), failure: expect.any(String) });
    expect(fake.requests).toHaveLength(11);
  });

  it("comments are revised by REST without GraphQL, even if one is gone", async () => {
    const { github, pull, sync, shown } = open();
    await sync(remarks(3));
    const conversation = await readConversation(github, pull.number);
    fake.deleteComment(fake.reviewComments(pull)[0]);
    fake.fail(/graphql/, { status: 404 });
    const result = await sync([remark("a2", 10, { body: "Changed." })], { conversation });
    expect(result).toEqual({ ...NOTHING, edited: 1, deleted: 1 });
    expect(shown()).toEqual([[10, 10, "Changed."]]);
  });

  it.each([
    ["a fork", () => Object.assign(fake.settings, { permissions: READ_ONLY }), '"pull-requests: write"', 3],
    ["a rate limit", () => fake.rateLimit(({ isWrite }) => isWrite), "rate limit", 3],
    ["an outage", () => fake.fail(({ isWrite }) => isWrite), "unavailable", 9],
    ["comments that cannot be read", () => fake.fail(/GET .*comments/), "Could not read the comments", 0],
  ])("%s gives its reason, and is not pressed", async (_, arrange, words, writes) => {
    const { sync } = open();
    await sync(remarks(20));
    arrange();
    const comments = remarks(20, "b");
    expect(await sync(comments)).toEqual({ ...NOTHING, unplaced: comments, failure: expect.stringContaining(words) });
    expect(fake.writes).toHaveLength(writes);
  });
});

it("serves 100 changed specs and 60 stale comments in 3 round trips and 11 requests", async () => {
  const { github, pull, base, sync } = open(manyFiles(100), manyFiles(100, "edited"));
  const onEachFile = (prefix) => remarks(100, prefix).map((one, index) => ({ ...one, path: `${index}.json`, line: 1 }));
  await sync(onEachFile("a"));
  await sync([...onEachFile("b"), ...onEachFile("a")]);
  fake.clearLog();
  fake.settings.latency = 300;

  const { number } = pull;
  const [{ headSha, files }, conversation] = await Promise.all([
    readPullRequest(github, number, 100),
    readConversation(github, number),
  ]);
  const paths = files.map(({ path }) => path);
  await Promise.all([base, headSha].map((commit) => readFiles(github, commit, paths, 1_000)));
  const target = { number, instance: "abc", conversation, body: "Failed." };
  const [review] = await Promise.all([
    syncReview(github, { ...target, headSha, files, comments: onEachFile("c") }),
    syncSummary(github, { ...target, createIfAbsent: true }),
  ]);
  expect(review).toMatchObject({ posted: 30, deleted: 60 });
  expect([fake.roundTrips, fake.requests.length]).toEqual([3, 11]);
});
