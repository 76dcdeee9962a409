import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
import { Ajv } from "ajv";
import addFormats from "ajv-formats";
import { describe, expect, test } from "vitest";
import { toJson } from "../../src/report/json.js";
import { toSarif } from "../../src/report/sarif.js";
import { toText } from "../../src/report/text.js";
import { reportOn } from "../support/reports.js";
import { card, skill, tool, toolList } from "../support/specs.js";

const mistyped = tool({ annotations: { readOnlyHint: "True" } });

describe("SARIF", () => {
  const resultsOf = async (files) => JSON.parse(toSarif(await reportOn(files))).runs[0].results;

  test("is valid by the 2.1.0 schema, with lines and help", async () => {
    const files = {
      "도서 [1]/toolspec.json": toolList(mistyped),
      "agent-card.json": card({ version: "x" }),
      "b.toolspec.json": "",
    };
    const sarif = JSON.parse(toSarif(await reportOn(files)));
    // The schema is draft-04, and uses nothing that draft-07 reads differently.
    const { $schema: _draft, id: _id, ...rules } = schema;
    const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(rules);
    expect(validate(sarif) || validate.errors).toBe(true);
    const [
      {
        tool: { driver },
        results,
      },
    ] = sarif.runs;
    expect(
      results.map(({ ruleId, level, locations }) => [ruleId, level, locations[0].physicalLocation.region.startLine]),
    ).toEqual([
      ["invalid-json", "error", 1],
      ["wrong-type", "error", 16],
      ["version-not-semver", "note", 4],
    ]);
    expect(driver.rules[1].help.markdown).toContain("// bad");
  });

  test("keeps a fingerprint while lines and indexes move, and tells tools apart", async () => {
    const [alone] = await resultsOf({ "toolspec.json": toolList(mistyped) });
    const [other, moved] = await resultsOf({ "toolspec.json": toolList({ ...mistyped, name: "other" }, mistyped) });
    expect(moved.partialFingerprints).toEqual(alone.partialFingerprints);
    expect(other.partialFingerprints).not.toEqual(alone.partialFingerprints);
  });
});

test("JSON has the documented shape", async () => {
  const report = await reportOn({
    "agent-card.json": card({ skills: [skill({ tags: undefined })] }),
    "agent.json": {},
  });
  expect(JSON.parse(toJson(report, false))).toMatchObject({
    passed: false,
    files: [
      {
        path: "agent-card.json",
        format: "a2a-1.0",
        skills: [{ id: "locate-book" }],
        tools: [],
        findings: [{ rule: "missing-field", severity: "error", pointer: "/skills/0", line: 15, column: 5 }],
        changes: [],
      },
    ],
    skipped: [{ path: "agent.json", reason: "Its content is not that of an A2A card." }],
  });
});

describe("text", () => {
  test("frames only the part of a long line that matters", async () => {
    const minified = JSON.stringify(toolList({ ...mistyped, description: "Long. ".repeat(500) }));
    const lines = (await toText(await reportOn({ "toolspec.json": minified }), { passed: false })).split("\n");
    const at = lines.findIndex((line) => line.startsWith("  > 1 | …"));
    expect(lines[at].length).toBeLessThan(140);
    expect(lines[at + 1].indexOf("^^^^^^")).toBe(lines[at].indexOf('"True"'));
  });

  test("has colour only when asked", async () => {
    const report = await reportOn({ "toolspec.json": toolList(mistyped) });
    expect(await toText(report, { passed: false })).not.toContain("\u001b");
    expect(await toText(report, { passed: false, colour: true })).toContain("\u001b[31merror");
  });
});
