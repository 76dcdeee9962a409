import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { firstDifference } from "../../src/live/drift.js";
import { pullCard } from "../../src/live/pull-card.js";
import { stableText } from "../../src/live/stable-text.js";
import { during } from "../http/serve.js";
import { CARD, makeSigner, startAgent } from "../support/peers/agent.js";
import { tool } from "../support/peers/small-mcp.js";

function reverseKeys(value) {
  if (Array.isArray(value)) return value.map(reverseKeys);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value)
      .reverse()
      .map(([key, child]) => [key, reverseKeys(child)]),
  );
}

test("shuffled keys and tools give the same text and no drift, and the text loses nothing", () => {
  const anyTool = fc.oneof(fc.record({ name: fc.constantFrom("a", "b"), inputSchema: fc.jsonValue() }), fc.jsonValue());
  const property = fc.property(fc.array(anyTool), (tools) => {
    const shuffled = { tools: reverseKeys(tools).reverse() };
    expect(stableText(shuffled)).toBe(stableText({ tools }));
    expect(firstDifference({ tools }, shuffled)).toBeUndefined();
    expect(firstDifference({ tools }, JSON.parse(stableText(shuffled)))).toBeUndefined();
  });
  fc.assert(property, { seed: 6 });
});

describe("stableText", () => {
  test("reads naturally, and sorts parameters by name whatever they are called", () => {
    const properties = { type: {}, properties: { default: 1, description: "", type: "" }, area: {} };
    const text = stableText({
      tools: [{ _meta: {}, inputSchema: { properties, type: "" }, description: "", name: "" }],
    });
    expect(text.match(/\w+(?=":)/g).join(" ")).toBe(
      "tools name description inputSchema type properties area properties type description default type _meta",
    );
  });

  test("keeps the order of a card's arrays, and a key called __proto__", () => {
    const card = JSON.parse('{ "skills": [{ "id": "b" }, { "id": "a" }], "tools": [2, 1], "__proto__": { "a": 1 } }');
    expect(JSON.parse(stableText(card))).toEqual(card);
  });
});

describe("firstDifference", () => {
  const [a, b, c] = ["a", "b", "c"].map(tool);

  test.each([
    [{ $schema: "x", tools: [b, a] }, { tools: [a, b] }, undefined],
    [{ $schema: "x", ...CARD }, CARD, undefined],
    [{ tools: [b, a] }, { tools: [{ ...a, description: "" }, b] }, ["tools", 1, "description"]],
    [{ tools: [a] }, { tools: [{ ...a, title: null }] }, ["tools", 0, "title"]],
    [{ tools: [c, b, a] }, { tools: [a, c] }, ["tools", 1]],
    [{ tools: [a, a] }, { tools: [a] }, ["tools", 1]],
    [{ tools: [a, c] }, { tools: [a, b, c] }, ["tools"]],
    [{ tools: [a] }, { tools: [a, b] }, ["tools"]],
    [{ tools: [], extra: 1 }, { tools: [] }, ["extra"]],
    [{ x: { $schema: "x" } }, { x: {} }, ["x", "$schema"]],
    [{ supportedInterfaces: [1, 2] }, { supportedInterfaces: [2, 1] }, ["supportedInterfaces", 0]],
    [
      { skills: [{ id: "b", tags: ["x", "y"] }, { id: "a" }] },
      { skills: [{ id: "a" }, { id: "b", tags: ["y", "x"] }] },
      undefined,
    ],
    [{ skills: [{ id: "b", name: "B" }, { id: "a" }] }, { skills: [{ id: "a" }, { id: "b" }] }, ["skills", 0, "name"]],
    [
      { tools: [{ required: ["a", "b"], enum: [1, "1", null] }] },
      { tools: [{ required: ["b", "a"], enum: [null, "1", 1] }] },
      undefined,
    ],
    [{ enum: ["b", "a"] }, { enum: ["a"] }, ["enum", 0]],
    [{ skills: [] }, { skills: [null] }, ["skills"]],
    [{ skills: [] }, { skills: {} }, ["skills"]],
    [[a], { tools: [a] }, []],
  ])("case %#", (file, served, path) => {
    expect(firstDifference(file, served)).toEqual(path);
  });

  test("an agent that signs anew for each request does not drift", async () => {
    const { url } = await during(startAgent({ sign: makeSigner().sign }));
    const pull = async () => JSON.parse(Buffer.from((await pullCard(url)).bytes).toString());
    const [first, second] = [await pull(), await pull()];
    expect(first).not.toEqual(second);
    expect(firstDifference(first, second)).toBeUndefined();
  });

  test.each([
    ["ES256", "key-2", "protected"],
    ["EdDSA", "key-1", "signature"],
  ])("another %s key is drift", async (alg, kid, member) => {
    const [before, after] = await Promise.all(["key-1", kid].map((id) => makeSigner(id, alg).sign(CARD)));
    expect(firstDifference(before, after)).toEqual(["signatures", 0, member]);
  });
});
