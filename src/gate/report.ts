import type { FailLevel } from "../config/options.js";
import type { Position } from "../json/lines.js";
import type { Change } from "../specs/changes/change.js";
import type { Finding } from "../specs/common/finding.js";
import type { Severity } from "../specs/common/rule.js";
import type { Overview } from "../specs/overview.js";
import type { Spec } from "../specs/spec.js";
import type { FileChange } from "./tree.js";

/** All that one run found. Every outlet is drawn from it. */
export interface Report {
  files: FileReport[];
  /** Files that are not checked as specs but have findings: the config, and specs that no glob covers. */
  others: FileReport[];
  skipped: Skipped[];
  /** Where specs were looked for, to finish "It looked at…". */
  searched: string;
  /** Whether only what changed was judged. */
  isPartial: boolean;
  /** True when a broken config kept the specs from being checked. */
  couldNotCheck: boolean;
  /** True when two files were compared, and neither was checked. */
  isComparisonOnly?: boolean;
}

export interface FileReport {
  path: string;
  format: Spec["format"] | "config" | "unknown";
  /** Present when the file differs from its base. */
  change?: FileChange;
  /** What findings point into, read again each time. It may hold a credential: ask `isFitToShow` before showing any of it. */
  text(): string;
  /** The document's first token, when that is not a bracket at the very start. */
  opening?: { start: Position; end: Position };
  findings: Finding[];
  overview?: Overview;
  /** The config's `url` of a tool list, as written. */
  serverUrl?: string;
  size?: { bytes: number; limit?: number };
  /** The names of what `trim` left out of the payload. */
  trimmed?: string[];
  changes: Change[];
  /** Why the file could not be compared with its base. */
  notCompared?: string;
}

export interface Skipped {
  path: string;
  reason: string;
}

export type Tally = Record<Severity | "breaking", number>;

export function everyFile({ files, others }: Report): FileReport[] {
  return [...others, ...files];
}

export function tally(files: readonly FileReport[]): Tally {
  const counts: Tally = { error: 0, warning: 0, notice: 0, breaking: 0 };
  for (const { findings, changes } of files) {
    for (const { severity } of findings) counts[severity]++;
    for (const { impact } of changes) if (impact === "breaking") counts.breaking++;
  }
  return counts;
}

export function passes(report: Report, failOn: FailLevel): boolean {
  const { error, warning } = tally(everyFile(report));
  return !report.couldNotCheck && { error, warning: error + warning, never: 0 }[failOn] === 0;
}

export function hasErrors({ findings }: FileReport): boolean {
  return findings.some(({ severity }) => severity === "error");
}

/** Errors and warnings. Notices are shown folded, and never on a line. */
export function problemsOf({ findings }: FileReport): Finding[] {
  return findings.filter(({ severity }) => severity !== "notice");
}

export function hasProblems(file: FileReport): boolean {
  return problemsOf(file).length > 0;
}

export function isRemoved({ change }: FileReport): boolean {
  return change?.status === "removed";
}
