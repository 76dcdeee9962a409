import { describe, expect, test } from "vitest";
import { namedCard } from "../support/specs.js";
import { bad, CARD, fake, good, lineOf, OTHER, openPull, README, STREAMING, skills } from "./scene.js";

const breakCard = (settings = {}) => openPull({ [CARD]: good() }, { [CARD]: bad() }, settings);

describe("over several pushes", () => {
  test("a re-run writes nothing, and a mended finding's comment goes away", async () => {
    const scene = breakCard();
    await scene.run();
    await scene.run();
    expect(fake.writes).toEqual([]);

    scene.push({ [CARD]: `\n${bad()}` });
    await scene.run();
    expect([scene.places(), fake.reviews(scene.pull).length]).toEqual([[[CARD, lineOf(bad(), STREAMING) + 1]], 1]);

    scene.push({ [CARD]: good("shelf", { version: "1.4.1" }) });
    expect((await scene.run()).exitCode).toBe(0);
    expect([scene.comments(), scene.summaries()]).toEqual([[], [expect.stringContaining("1 spec is valid")]]);
  });

  test("once the change is taken back, the summary says so, and a discussion stays", async () => {
    const scene = breakCard();
    await scene.run();
    fake.addReply(scene.comments()[0], "Why?");
    scene.push({ [CARD]: good(), ...README });
    await scene.run();
    expect(scene.summaries()).toEqual([expect.stringContaining("no spec changed")]);
    expect(scene.comments().map(({ body }) => body)).toEqual([expect.stringContaining("No longer reported"), "Why?"]);
  });

  test("a finding keeps its comment when the diff grows too large to be listed", async () => {
    const scene = breakCard();
    await scene.run();
    fake.settings.maxPatchLength = 10;
    expect((await scene.run()).exitCode).toBe(1);
    expect(scene.comments().map(({ body }) => body)).toEqual([expect.stringContaining("wrong-type")]);
  });

  test.each([
    ["two steps", { env: { GITHUB_ACTION: "__OWNER_specgate_2" }, inputs: { files: CARD } }],
    ["two legs of a matrix", { inputs: { files: OTHER } }],
    ["two legs that differ in ignore", { inputs: { files: CARD, ignore: "drafts/**" } }],
    ["two legs that differ in vars", { inputs: { files: CARD, vars: "STAGE=test", instance: "1" } }],
  ])("%s leave each other's comments alone", async (_, second) => {
    const scene = openPull({}, { [CARD]: bad(), [OTHER]: bad("desk") });
    await scene.run({ inputs: { files: CARD } });
    await scene.run(second);
    await scene.run({ inputs: { files: CARD } });
    expect([fake.writes, scene.comments().length, scene.summaries().length]).toEqual([[], 2, 2]);
  });
});

test("a pull request that touches no spec gets no comment", async () => {
  const { exitCode, files, annotations } = await openPull({ [CARD]: bad() }, README).run();
  expect([exitCode, files, annotations, fake.writes]).toEqual([0, [], [], []]);
});

test("a finding outside the diff is annotated and listed, and the review stands", async () => {
  const late = bad("shelf", { securityRequirements: [{ schemes: { nobody: { list: [] } } }] });
  const scene = openPull({ [CARD]: bad() }, { [CARD]: late });
  const { annotations, stdout } = await scene.run();
  const line = lineOf(late, STREAMING);
  expect(new Set(scene.comments().map((comment) => comment.line))).not.toContain(line);
  expect(scene.places()).toContainEqual([CARD, lineOf(late, '"nobody"')]);
  expect(annotations).toContainEqual(expect.objectContaining({ file: CARD, line }));
  expect(scene.summaries()[0]).toContain(`${CARD}:${line}`);
  expect(stdout).toContain("Outside the diff or past the limit: 1 finding.");
});

test("a file with many errors leaves room for the next file's comment", async () => {
  const untyped = Array.from({ length: 35 }, (_, n) => ({ ...skills(`s${n}`)[0], name: n }));
  const scene = openPull({}, { [OTHER]: good("desk", { skills: untyped }), [CARD]: bad() });
  await scene.run();
  expect(scene.places()).toHaveLength(30);
  expect(scene.places()).toContainEqual([CARD, lineOf(bad(), STREAMING)]);
});

test("a missing key is commented on where it was deleted", async () => {
  const [whole] = skills("a");
  const after = good("shelf", { skills: [{ ...whole, tags: undefined, description: undefined }] });
  const scene = openPull({ [CARD]: good("shelf", { skills: [whole] }) }, { [CARD]: after });
  await scene.run();
  expect(scene.comments()).toContainEqual(expect.objectContaining({ body: expect.stringContaining("missing-field") }));
});

test.each([
  [{ review: false }, 0, 1],
  [{ comment: false }, 1, 0],
  [{ review: false, comment: false }, 0, 0],
])("%j", async (inputs, ...expected) => {
  const scene = breakCard();
  expect((await scene.run({ inputs })).exitCode).toBe(1);
  expect([scene.comments().length, scene.summaries().length]).toEqual(expected);
});

describe.each([
  ["a fork's token", () => Object.assign(fake.settings.permissions, { "pull-requests": "read" }), "a fork"],
  ["a rate limit", () => fake.rateLimit(({ isWrite }) => isWrite), "rate limit"],
  [
    "comments that cannot be listed",
    () => fake.fail(/GET .+comments$/, { status: 404 }),
    "Could not read the comments",
  ],
  ["comments that are refused", () => fake.fail(({ isWrite }) => isWrite, { status: 422 }), "refused"],
])("%s", (_, spoil, said) => {
  test.each([
    ["a pass", good(), 0],
    ["a failure", bad(), 1],
  ])("leaves %s as it is", async (_, text, expected) => {
    const scene = openPull({}, { [CARD]: text });
    spoil();
    const { exitCode, annotations, summary } = await scene.run();
    expect([exitCode, scene.summaries()]).toEqual([expected, []]);
    const notices = annotations.filter(({ level }) => level === "notice");
    expect(notices).toMatchObject([{ message: expect.stringContaining(said) }]);
    expect(summary).toContain("locate-book");
  });
});

describe("a suggestion, applied as GitHub would", () => {
  /** It replaces whole lines, and keeps the file's line breaks. */
  function apply(text, { body, line, start_line: start }) {
    const lineBreak = text.includes("\r\n") ? "\r\n" : "\n";
    const [, , replacement] = body.match(/(`{3,})suggestion\n(.*)\1$/s);
    const lines = text.split(lineBreak);
    lines.splice((start ?? line) - 1, line - (start ?? line) + 1, ...replacement.split("\n").slice(0, -1));
    return lines.join(lineBreak);
  }
  const misspell = (text) => text.replace("defaultInputModes", "default_input_modes");

  test.each([
    ["LF", good()],
    ["CRLF", good().replaceAll("\n", "\r\n")],
    ["a BOM, on the first line", `\ufeff${JSON.stringify(namedCard("```책```"))}`],
  ])("mends a file with %s", async (_, text) => {
    const scene = openPull({}, { [CARD]: misspell(text) });
    await scene.run();
    const comment = scene.comments().find(({ body }) => body.includes("misspelt-key"));
    expect(apply(misspell(text), comment)).toBe(text);
  });

  test("mends the head, when the base has changed the file", async () => {
    const scene = openPull({ [CARD]: good() }, { [CARD]: misspell(good()) });
    scene.repository.commit("main", { [CARD]: `\n\n${good()}` });
    await scene.run();
    const comment = scene.comments().find(({ body }) => body.includes("misspelt-key"));
    expect(apply(misspell(good()), comment)).toBe(good());
  });
});

describe("cost", () => {
  test.each(["pull_request", "pull_request_target"])("one card takes four round trips at most on %s", async (event) => {
    const scene = breakCard({ latency: 150 });
    await scene.run({ event });
    expect(scene.comments()).toHaveLength(1);
    expect(fake.roundTrips).toBeLessThanOrEqual(4);
  });

  test("a hundred changed cards stay within GitHub's limits", async () => {
    const many = skills(..."abcdefghijklmnopqrst");
    const cards = (make, fields) =>
      Object.fromEntries(Array.from({ length: 100 }, (_, n) => [`a${n}/agent-card.json`, make(`a${n}`, fields)]));
    const scene = openPull(cards(good, { skills: many }), cards(bad, { skills: many.slice(1) }));
    const { outputs, annotations, summary } = await scene.run();
    expect(outputs).toMatchObject({ errors: "100", breaking: "100" });
    expect(fake.requests.length).toBeLessThanOrEqual(15);
    expect([fake.reviews(scene.pull).length, scene.comments().length]).toEqual([1, 30]);
    const levels = ["error", "warning"].map((wanted) => annotations.filter(({ level }) => level === wanted).length);
    expect(levels).toEqual([10, 9]);
    expect(Buffer.byteLength(summary)).toBeLessThan(2 ** 20);
    const [comment] = scene.summaries();
    expect(comment.length).toBeLessThan(65_536);
    for (const path of Object.keys(cards(good))) expect(comment).toContain(path);

    await scene.run();
    expect(fake.writes).toEqual([]);
    scene.push(cards(good, { skills: many, version: "1.4.1" }));
    await scene.run();
    expect(scene.comments()).toEqual([]);
    expect(fake.requests.length).toBeLessThanOrEqual(15);
  });
});
