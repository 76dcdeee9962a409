import fc from "fast-check";
import { expect, test } from "vitest";
import { place } from "../../src/report/place.js";
import { clip } from "../../src/specs/common/words.js";
import { card, card03, endpoint, legacyCard, skill, tool, toolList } from "../support/specs.js";
import { reportOn, SPEC, TOKEN, TRIM } from "./support.js";

const RUNS = { seed: 1, numRuns: 1000 };
const PASSWORD = ["hunter", "2x9"].join("");
const URL = "https://example.com/a";

const flows = { clientCredentials: { tokenUrl: URL, scopes: { read: "Read." } } };
const schema = {
  type: "object",
  properties: {
    a: { type: "array", items: { $ref: "#/$defs/B" } },
    b: { type: "string", pattern: "^a", enum: ["a"], "x-mcp-header": "B" },
    c: { anyOf: [{ type: "number", exclusiveMinimum: 0 }] },
  },
  required: ["a"],
  $defs: { B: { $id: "b", $anchor: "b", type: "string" } },
};
const richTool = tool({ inputSchema: schema, outputSchema: schema, icons: [{ src: URL }] });
const SPECS = [
  card({
    supportedInterfaces: [endpoint(), endpoint(URL, { protocolVersion: "0.3" })],
    capabilities: { extensions: [{ uri: URL, params: {} }] },
    securitySchemes: { staff: { oauth2SecurityScheme: { flows } } },
    skills: [skill({ securityRequirements: [{ schemes: { staff: { list: ["read"] } } }] })],
    signatures: [{ protected: "eyJhbGciOiJFUzI1NiIsImtpZCI6ImsifQ", signature: "c2ln" }],
  }),
  card({ ...card03(), provider: { organization: "Library", url: URL } }),
  card03({
    securitySchemes: { staff: { type: "oauth2", flows } },
    additionalInterfaces: [{ url: URL, transport: "GRPC" }],
  }),
  legacyCard(),
  toolList(richTool, tool()),
  [richTool],
  richTool,
  { result: toolList(richTool) },
];

const planted = fc.constantFrom(
  ...[TOKEN, `a\n${TOKEN}`, `${"a ".repeat(45)}${TOKEN}`, `\${${TOKEN}}`, `${URL}?key=${TOKEN}`, `#/${TOKEN}`],
  ...[`http://staff:${PASSWORD}@example.com`, "\x1b[2J\u202e\r\n::error::", "${NAME}", "\u{e0041}"],
);
const word = fc.oneof(
  planted,
  fc.constantFrom("", "__proto__", "toString", "constructor", "$ref", "$schema", "type", "schemes", "url", "1.0"),
  fc.string({ unit: "binary", maxLength: 5 }),
);
const value = fc.oneof(
  word,
  fc.jsonValue({ maxDepth: 2 }),
  fc.array(word, { maxLength: 2 }),
  fc.dictionary(word, fc.oneof(word, fc.constantFrom(null, [], {})), { maxKeys: 2 }),
);

function slotsOf(json) {
  if (typeof json !== "object" || json === null) return [];
  return Object.keys(json).flatMap((key) => [[json, key], ...slotsOf(json[key])]);
}

/** Each swap gives one place another value, or else another key. */
const swap = fc.record({ slot: fc.nat(), value, key: fc.option(word, { freq: 2 }) });
const mutated = fc
  .tuple(fc.constantFrom(...SPECS), fc.array(swap, { minLength: 1, maxLength: 4 }))
  .map(([spec, swaps]) =>
    swaps.reduce((text, { slot, value, key }) => {
      const json = JSON.parse(text);
      const slots = slotsOf(json);
      const [parent, old] = slots[slot % slots.length];
      if (key === null || Array.isArray(parent)) parent[old] = value;
      else if (key !== old) {
        Object.defineProperty(parent, key, { value: parent[old], enumerable: true });
        delete parent[old];
      }
      return JSON.stringify(json, null, 1);
    }, JSON.stringify(spec)),
  );

const disguises = [
  (text) => text,
  (text) => text.replaceAll("ghp_", "\\u0067hp_"),
  (text) => `\ufeff${text.replaceAll("\n", "\r\n")} // ${TOKEN}`,
];
const disguised = fc.tuple(mutated, fc.constantFrom(...disguises)).map(([text, disguise]) => disguise(text));
const settings = fc.constantFrom(
  {},
  SPEC,
  TRIM,
  { vars: { NAME: TOKEN }, registering: "now" },
  { path: "agent-card.json" },
  { path: "toolspec.json" },
);

test.each([
  ["any bytes", fc.uint8Array().map((bytes) => Buffer.from(bytes))],
  ["any JSON value", fc.json({ maxDepth: 3 })],
  ["a spec with other keys and values", disguised],
  ["a spec that is cut short", fc.tuple(mutated, fc.nat()).map(([text, end]) => text.slice(0, end % text.length))],
])("%s gives a report that is fit to show", (_title, inputs) =>
  fc.assert(
    fc.asyncProperty(inputs, settings, async (input, options) => {
      const report = await reportOn(input, options);
      const lines = report.text().split(/\r\n?|\n/);
      const isInside = ({ line, column }) => column >= 1 && column <= lines[line - 1]?.length + 1;
      for (const { finding, start, end } of place(report, report.findings)) {
        expect(isInside(start) && isInside(end)).toBe(true);
        const words = `${finding.message} ${finding.remedy} ${finding.fix?.title ?? ""}`;
        expect(words).not.toMatch(/[\p{Cc}\p{Cs}\u202e]|\bundefined\b|\[object /u);
        expect(words).not.toMatch(new RegExp(`${TOKEN.slice(4, 10)}|${PASSWORD}`));
      }
    }),
    RUNS,
  ),
);

test("a huge text shows no part of a credential, wherever it is cut", () =>
  fc.assert(
    fc.property(fc.nat(2500), (length) => {
      expect(clip(`${TOKEN}${"z".repeat(length)} ${TOKEN} `.repeat(100), 100)).not.toContain("ghp_");
    }),
    { ...RUNS, numRuns: 200, examples: [[2050]] },
  ));
