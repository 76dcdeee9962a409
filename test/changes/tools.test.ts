import { expect, test } from "vitest";
import { readCard } from "../../src/specs/a2a/card.js";
import { compareSpecs } from "../../src/specs/changes/compare.js";
import { readToolList } from "../../src/specs/mcp/tool-list.js";
import { compareTools, object, reversed, toolList, verdicts } from "./support.js";

const hints = (annotations) => ({ annotations });
const inputSchema = object({ repo: { type: "string" } });
const demanding = { ...inputSchema, required: ["repo"] };

// biome-ignore format: one row to a line
test.each([
  ["a new requirement", { inputSchema }, { inputSchema: demanding }, ['breaking: Tool "t" now requires "repo".']],
  ["read-only lost", hints({ readOnlyHint: true }), {}, ['breaking, notable: Tool "t" is no longer read-only, and counts as destructive.']],
  ["read-only claimed", {}, hints({ readOnlyHint: true }), ['safe, notable: Tool "t" now claims to be read-only.']],
  ["destructive by default", hints({ destructiveHint: false }), {}, ['breaking, notable: Tool "t" is now destructive.']],
  ["idempotence lost", hints({ idempotentHint: true }), {}, ['breaking, notable: Tool "t" is no longer idempotent.']],
  ["world opened", hints({ openWorldHint: false }), {}, ['safe, notable: Tool "t" may now reach outside systems.']],
  ["defaults spelt out", {}, hints({ readOnlyHint: false, destructiveHint: true }), []],
  ["a hint without effect", hints({ readOnlyHint: true }), hints({ readOnlyHint: true, idempotentHint: false }), []],
  ["titles", { title: "a" }, { title: "b", ...hints({ title: "c" }) }, ['safe: Tool "t" changed "title" from "a" to "b".', 'safe: Tool "t" now has "annotations.title" set to "c".']],
  ["tasks demanded", {}, { execution: { taskSupport: "required" } }, ['breaking: Tool "t" changed its support for tasks from "forbidden" to "required".']],
  ["output declared", {}, { outputSchema: inputSchema }, ['safe: Tool "t" now declares its output.']],
  ["output no longer declared", { outputSchema: inputSchema }, {}, ['breaking: Tool "t" no longer declares its output, which may now be anything.']],
  ["a missing schema supplied", {}, { inputSchema: demanding }, ['unknown: Tool "t" now declares its parameters, and requires some of them.']],
  ["a missing root type supplied", { inputSchema: { properties: inputSchema.properties } }, { inputSchema }, []],
  ["snake_case mended", { input_schema: demanding }, { inputSchema: demanding }, []],
])("%s", (_name, before, after, expected) => {
  expect(verdicts(compareTools(before, after))).toEqual(expected);
});

test("changes come worst first, each with its subject, its path and any rewrite", () => {
  const described = (description) => object({ q: { description } });
  const before = toolList({ name: "kept", description: "Old", inputSchema: described("A") }, { name: "gone" });
  const after = toolList({ name: "new" }, { name: "kept", description: "New", inputSchema: described("B") });
  const rewritten = { impact: "safe", notable: true, subject: { name: "kept", status: "changed" } };
  expect(compareSpecs(before, after)).toEqual([
    {
      impact: "breaking",
      message: 'Tool "gone" is gone.',
      path: ["tools"],
      subject: { name: "gone", status: "removed" },
    },
    {
      ...rewritten,
      message: 'Parameter "q" of tool "kept" has a rewritten description.',
      path: ["tools", 1, "inputSchema", "properties", "q", "description"],
      rewrite: { before: "A", after: "B" },
    },
    {
      ...rewritten,
      message: 'Tool "kept" has a rewritten description.',
      path: ["tools", 1, "description"],
      rewrite: { before: "Old", after: "New" },
    },
    { impact: "safe", message: 'Tool "new" is new.', path: ["tools", 0], subject: { name: "new", status: "added" } },
  ]);
});

test("order and envelope are no change", () => {
  const tools = [{ name: "a", inputSchema: demanding }, { name: "b" }, { name: "b", title: "again" }, {}];
  expect(compareSpecs(readToolList(tools), readToolList(reversed({ tools })))).toEqual([]);
});

test("mending a repeated name breaks no one", () => {
  const second = { name: "a", inputSchema: demanding };
  const changes = compareSpecs(toolList(second, { name: "a" }), toolList({ ...second, name: "b" }, { name: "a" }));
  expect(verdicts(changes)).toEqual(['safe: Tool "a" is no longer repeated.', 'safe: Tool "b" is new.']);
});

test("a file that comes, goes or changes kind", () => {
  const [tools, card] = [toolList({ name: "a" }), readCard({ skills: [{ id: "a" }] })];
  expect(compareSpecs(undefined, undefined)).toEqual([]);
  expect(verdicts(compareSpecs(undefined, tools))).toEqual(['safe: Tool "a" is new.']);
  expect(verdicts(compareSpecs(card, undefined))).toEqual([
    "breaking: The agent is gone.",
    'breaking: Skill "a" is gone.',
  ]);
  expect(verdicts(compareSpecs(tools, card))).toEqual([
    'breaking: Tool "a" is gone.',
    "safe: The agent is new.",
    'safe: Skill "a" is new.',
  ]);
});

test("no message repeats a credential or a control character", () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const secretive = object({ [`k\n${token}`]: {}, q: { enum: [token, [token]], default: token } });
  const messages = verdicts(compareTools({ inputSchema: secretive }, { inputSchema: object({ q: { enum: [1] } }) }));
  expect(messages).toHaveLength(4);
  expect(messages.join()).not.toMatch(/ghp_|\n/);
});
