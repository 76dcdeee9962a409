import fc from "fast-check";
import { expect, test } from "vitest";
import { card, card03, endpoint, pretty, skill, tool, toolList } from "../support/specs.js";
import { fixed, reportOf, suggested } from "./fixing.js";

const RUNS = { seed: 11, numRuns: 120 };
const merged = (faults) => fc.shuffledSubarray(faults).map((chosen) => Object.assign({}, ...chosen));

const cardFaults = merged([
  { capabilities: { streaming: "True", push_notifications: false } },
  { defaultInputModes: ["text", "json"] },
  { defaultOutputModes: undefined, default_output_modes: ["text/plain"] },
  { iconUrl: null, documentationUrl: null },
  { description: undefined, descripton: "책을 찾습니다 😀" },
  { skills: [skill({ examples: null }), skill({ id: "renew", input_modes: ["text"] })] },
]);
const currentFaults = merged([
  { supportedInterfaces: [endpoint(undefined, { protocolBinding: "json-rpc", protocolVersion: "1.0.0" })] },
  { securitySchemes: { staff: { type: "http", scheme: "Bearer" } } },
  { securityRequirements: [{ staff: [] }], security: undefined },
  { securityRequirements: undefined, security: [{ staff: [] }] },
]);
const toolFaults = merged([
  { annotations: { readOnlyHint: "true", idempotent: true } },
  { title: null, outputSchema: null },
  { inputSchema: undefined, input_schema: { type: "object" } },
]);
const envelope = fc.constantFrom(
  (tools) => ({ tools }),
  (tools) => tools,
  (tools) => ({ jsonrpc: "2.0", id: 1, result: { tools } }),
);
const spec = fc.oneof(
  fc.tuple(cardFaults, currentFaults).map(([some, more]) => ["agent-card.json", card({ ...some, ...more })]),
  cardFaults.map((faults) => ["agent-card.json", card03(faults)]),
  fc
    .tuple(toolFaults, toolFaults, envelope)
    .map(([one, two, wrap]) => ["toolspec.json", wrap([tool(one), tool({ ...two, name: "renew" })])]),
);
const formatting = fc.subarray([
  (text) => text.replace(/(?<=["\]}el])(?=\n\s*[\]}])/g, ","),
  (text) => text.replace(/,$/m, ", // 메모"),
  (text) => text.replace(/\n/, "\n/* a\n   note */\n"),
  (text) => text.replaceAll("\n", "\r\n"),
  (text) => `\ufeff${text}`,
  (text) => text.trimEnd(),
]);
const faulty = fc
  .tuple(spec, fc.constantFrom("", "\t", "  ", "    "), formatting)
  .map(([[path, json], indent, steps]) => ({
    path,
    text: steps.reduce((text, step) => step(text), `${JSON.stringify(json, null, indent)}\n`),
  }));

const entriesOf = ({ overview }) => (overview.skills ?? overview.tools).map(({ id, name }) => id ?? name);
const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === "error").map(({ rule }) => rule);

test("a fix is idempotent, adds no error, loses nothing and keeps the BOM and line ends", () => {
  const property = fc.property(faulty, fc.boolean(), ({ path, text }, unsafe) => {
    const mended = fixed(path, text, unsafe);
    const [before, after] = [reportOf(path, text), reportOf(path, mended)];
    expect(fixed(path, mended, unsafe)).toBe(mended);
    expect(errorsOf(before)).toEqual(expect.arrayContaining(errorsOf(after)));
    expect(entriesOf(after)).toEqual(entriesOf(before));
    expect(mended.startsWith("\ufeff")).toBe(text.startsWith("\ufeff"));
    expect(mended).not.toMatch(text.includes("\r") ? /(?<!\r)\n/ : /\r/);
    if (unsafe) expect(errorsOf(after)).toEqual([]);
  });
  fc.assert(property, RUNS);
});

test("each suggestion alone removes its finding and breaks no JSON", () => {
  const property = fc.property(faulty, ({ path, text }) => {
    const before = reportOf(path, text);
    for (const finding of before.findings.filter(({ fix }) => fix)) {
      const after = reportOf(path, suggested(text, finding));
      const alike = ({ findings }) => findings.filter(({ message }) => message === finding.message).length;
      expect(entriesOf(after)).toEqual(entriesOf(before));
      expect(alike(after), finding.message).toBeLessThan(alike(before));
    }
  });
  fc.assert(property, RUNS);
});

test("more findings than are listed are all mended", () => {
  const list = (readOnlyHint) =>
    pretty(toolList(...Array.from({ length: 250 }, (_, n) => tool({ name: `t${n}`, annotations: { readOnlyHint } }))));
  expect(fixed("toolspec.json", list("true"), false)).toBe(list(true));
});

test("a fix never brings back the first value of a repeated key", () => {
  const text = pretty(card({ iconUrl: null })).replace("{", '{ "iconUrl": "https://example.com/old.png",');
  expect(JSON.parse(fixed("agent-card.json", text, true)).iconUrl ?? null).toBeNull();
});
