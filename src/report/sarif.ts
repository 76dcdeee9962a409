import { everyFile, type FileReport, type Report } from "../gate/report.js";
import { RULES_BY_ID } from "../specs/catalogue.js";
import { fingerprints } from "../specs/common/finding.js";
import type { RuleInfo } from "../specs/common/rule.js";
import { serialise } from "./json.js";
import { place } from "./place.js";
import { explainRule } from "./rule-docs.js";

const LEVELS = { error: "error", warning: "warning", notice: "note" } as const;
const ORDER = ["error", "warning", "note"];
/** GitHub refuses a run with more. */
const MAX_RESULTS = 25_000;

interface Result {
  ruleId: string;
  level: string;
  [key: string]: unknown;
}

export function toSarif(report: Report): string {
  const results = everyFile(report)
    .flatMap(resultsOf)
    .sort((a, b) => ORDER.indexOf(a.level) - ORDER.indexOf(b.level))
    .slice(0, MAX_RESULTS);
  const rules = [...new Set(results.map(({ ruleId }) => ruleId))].flatMap((id) => RULES_BY_ID.get(id) ?? []);
  return serialise({
    $schema: "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
    version: "2.1.0",
    runs: [
      { tool: { driver: { name: "specgate", rules: rules.map(describeRule) } }, columnKind: "utf16CodeUnits", results },
    ],
  });
}

function resultsOf(file: FileReport): Result[] {
  const prints = fingerprints(file.path, file.findings);
  const uri = file.path.toWellFormed().split("/").map(encodeURIComponent).join("/");
  return place(file, file.findings).map(({ finding, start, end }) => ({
    ruleId: finding.rule,
    level: LEVELS[finding.severity],
    // In a SARIF message, square brackets make a link.
    message: { text: `${finding.message} ${finding.remedy}`.replace(/\](?=\()/g, "] ") },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri, uriBaseId: "%SRCROOT%" },
          region: { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column },
        },
      },
    ],
    partialFingerprints: { "specgate/v1": prints.get(finding) },
  }));
}

function describeRule(rule: RuleInfo): object {
  return {
    id: rule.id,
    shortDescription: { text: rule.id.replaceAll("-", " ") },
    fullDescription: { text: rule.why },
    help: { text: rule.why, markdown: explainRule(rule) },
    defaultConfiguration: { level: LEVELS[rule.severity] },
  };
}
