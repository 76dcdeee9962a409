import { canonicalizeAgentCard } from "@a2a-js/sdk";
import { expect, test } from "vitest";
import { readCard } from "../../src/specs/a2a/card.js";
import { unsignedPaths } from "../../src/specs/a2a/signature/content.js";
import { possiblePayloads } from "../../src/specs/a2a/signature/payloads.js";
import { CARD, edited, FULL_CARD, pathsIn } from "./cards.js";

const emptyLike = (value) =>
  ({ string: "", boolean: false, number: 0 })[typeof value] ?? (Array.isArray(value) ? [] : {});

test.each([
  ["emptied", (parent, key) => Object.assign(parent, { [key]: emptyLike(parent[key]) })],
  ["removed", (parent, key) => (Array.isArray(parent) ? parent.splice(key, 1) : delete parent[key])],
  ["beside an unknown key", (parent) => parent.read || Object.assign(parent, { extra: { a: 1 } })],
  [
    "in snake_case",
    (parent, key) => {
      const value = parent[key];
      delete parent[key];
      parent[key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)] = value;
    },
  ],
])("agrees with the SDK when any one value is %s", (_, change) => {
  for (const path of pathsIn(FULL_CARD)) {
    const card = JSON.parse(JSON.stringify(edited(FULL_CARD, path, change)));
    expect(possiblePayloads(readCard(card)), path.join("/")).toContain(canonicalizeAgentCard(card));
  }
});

test("by the spec, required and optional fields stay at their defaults, and others go", () => {
  const card = {
    supportedInterfaces: [{ url: "", tenant: "" }],
    iconUrl: "",
    capabilities: { streaming: false, extensions: [{ required: false, params: { a: [] } }] },
    securityRequirements: [{ schemes: { bearer: { list: [] } } }],
    skills: [{ tags: [], examples: [] }],
  };
  expect(possiblePayloads(readCard(card))).toContain(
    '{"capabilities":{"extensions":[{"params":{"a":[]}}],"streaming":false},"iconUrl":"",' +
      '"securityRequirements":[{"schemes":{"bearer":{}}}],"skills":[{"tags":[]}],"supportedInterfaces":[{"url":""}]}',
  );
});

test.each([
  [{ ...FULL_CARD, $schema: "x" }, []],
  [{ ...CARD, url: "x", constructor: 1 }, [["url"], ["constructor"]]],
  [{ ...CARD, skills: [{ security: [] }] }, [["skills", 0, "security"]]],
  [{ ...CARD, securitySchemes: { key: { type: "apiKey" } } }, [["securitySchemes", "key", "type"]]],
])("unsignedPaths, case %#", (card, paths) => {
  expect(unsignedPaths(readCard({ ...card, signatures: [{}] }))).toEqual(paths);
  expect(unsignedPaths(readCard(card))).toEqual([]);
});
