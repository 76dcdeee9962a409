import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { check } from "../../src/gate/check.js";
import { everyFile } from "../../src/gate/report.js";
import { Workspace } from "../../src/gate/workspace.js";
import { rulesManual } from "../../src/report/rule-docs.js";
import { RULES_BY_ID } from "../../src/specs/catalogue.js";
import { compareSpecs } from "../../src/specs/changes/compare.js";
import { readSpec } from "../../src/specs/recognise.js";
import { card, card03, legacyCard, pretty, skill, toolList } from "../support/specs.js";
import { asText, reportOn, withInput, withTool } from "./support.js";

const RULES = [...RULES_BY_ID.values()];

const FILES = {
  card,
  "0.3 card": card03,
  "legacy card": legacyCard,
  "signed card": (fields) =>
    card({ ...fields, signatures: [{ protected: "eyJhbGciOiJFUzI1NiIsImtpZCI6ImsifQ", signature: "c2ln" }] }),
  skill: (fields) => card({ skills: [skill(fields)] }),
  tool: withTool,
  parameters: (properties) => withInput({ properties }),
  "tool list": (fields) => ({ ...toolList(), ...fields }),
};

function textOf(example, side) {
  if (example.of === "text") return example[side];
  const absent = Object.keys({ ...example.bad, ...example.good }).map((key) => [key, undefined]);
  return asText(FILES[example.of]({ ...Object.fromEntries(absent), ...example[side] }));
}

async function checkFiles(files) {
  const root = mkdtempSync(join(tmpdir(), "specgate-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);
  const { report } = await check({ tree: new Workspace(root), options: { vars: new Map() } });
  return everyFile(report).flatMap(({ findings }) => findings);
}

async function findingsOf(rule, side) {
  const { example } = rule;
  if (example.of === "config") return checkFiles({ "specgate.yml": example[side], "agent-card.json": pretty(card()) });
  if (!example.before) return (await reportOn(textOf(example, side))).findings;
  const [before, after] = ["before", side].map((each) => readSpec(JSON.parse(textOf(example, each))));
  const findings = [];
  rule.check({ before, after, changes: compareSpecs(before, after) }, () => findings.push({ ...rule, rule: rule.id }));
  return findings;
}

test.each(RULES.filter(({ example }) => example.of !== "situation"))("the example of $id", async (rule) => {
  expect((await findingsOf(rule, "bad")).map((finding) => finding.rule)).toContain(rule.id);
  const good = await findingsOf(rule, "good");
  expect(good.map((finding) => finding.rule)).not.toContain(rule.id);
  expect(good.filter((finding) => finding.severity === "error" && finding.rule !== "legacy-card")).toEqual([]);
});

test("each rule is listed, and has a file named after its id", () => {
  const source = new URL("../../src/specs/", import.meta.url);
  const files = readdirSync(source, { recursive: true }).filter((path) => /rules[\\/](?!index)/.test(path));
  const names = files.map((path) => basename(path, ".ts"));
  expect(names.toSorted()).toEqual([...RULES_BY_ID.keys()].sort());
  expect(files.map((path) => /^ {2}id: "(.*)"/m.exec(readFileSync(new URL(path, source), "utf8"))[1])).toEqual(names);
});

test("rules excuse only rules that exist", () => {
  expect([...RULES_BY_ID.keys()]).toEqual(expect.arrayContaining(RULES.flatMap(({ excuses = [] }) => excuses)));
});

test("docs/rules.md is fresh", () => expect(rulesManual()).toMatchFileSnapshot("../../docs/rules.md"));
