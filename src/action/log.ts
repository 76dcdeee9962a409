import { error, info, notice, warning } from "@actions/core";
import { everyFile, type FileReport, type Report } from "../gate/report.js";
import { defuse } from "../report/log-safety.js";
import { place } from "../report/place.js";
import { redact } from "../specs/common/credentials.js";
import type { Severity } from "../specs/common/rule.js";

/** GitHub shows ten annotations of each level for a step. One is left for the verdict, or for news of the run itself. */
const MOST_ANNOTATIONS = 9;
const ANNOTATORS = { error, warning, notice };

/** Whatever goes to the runner passes through here, file names included. */
export function forLog(text: string): string {
  return defuse(redact(text));
}

export function log(text: string): void {
  info(forLog(text));
}

export function notify(text: string, severity: Severity = "notice"): void {
  ANNOTATORS[severity](forLog(text));
}

export function annotate(report: Report): void {
  annotateFiles(everyFile(report), "error");
  annotateFiles(everyFile(report), "warning");
  // Advice stays folded in the summary. A spec that went unchecked may have no summary comment to be folded in.
  annotateFiles(report.others, "notice");
}

function annotateFiles(files: readonly FileReport[], severity: Severity): void {
  let left = MOST_ANNOTATIONS;
  for (const file of files) {
    if (left === 0) return;
    const findings = file.findings.filter((finding) => finding.severity === severity);
    for (const { finding, start, end } of place(file, findings).slice(0, left)) {
      left--;
      const columns =
        end.line === start.line ? { startColumn: start.column, endColumn: Math.max(start.column, end.column - 1) } : {};
      const where = { file: forLog(file.path), startLine: start.line, endLine: end.line, ...columns };
      ANNOTATORS[severity](forLog(`${finding.message}\n${finding.remedy}`), {
        title: `specgate: ${finding.rule}`,
        ...where,
      });
    }
  }
}
