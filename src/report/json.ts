import { everyFile, type FileReport, type Report } from "../gate/report.js";
import { toPointer } from "../json/pointer.js";
import { asEscapes } from "../json/spelling.js";
import type { Change } from "../specs/changes/change.js";
import { redact } from "../specs/common/credentials.js";
import { place } from "./place.js";

/** What JSON lets through as it is: some controls, direction overrides, and the start of a runner's command. */
const UNSAFE_IN_A_LOG = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]|#(?=#(?:vso)?\[)/g;

/** The report for programs. docs/reference.md states its shape, which is a promise: add to it, and remove nothing. */
export function toJson(report: Report, passed: boolean): string {
  const { skipped, searched } = report;
  return serialise({ passed, files: everyFile(report).map(fileToJson), skipped, searched });
}

/** No credential gets through, and nothing that a CI runner would take for a command. */
export function serialise(value: unknown): string {
  const text = JSON.stringify(
    value,
    (_key, item) => (typeof item === "string" && item.length > 6 ? redact(item) : item),
    2,
  );
  return `${text.replace(UNSAFE_IN_A_LOG, asEscapes)}\n`;
}

function fileToJson(file: FileReport): object {
  const { path, format, change, overview, size, trimmed, notCompared } = file;
  const card = overview?.kind === "card" ? overview : undefined;
  return {
    path,
    format,
    status: change?.status,
    previousPath: change?.previousPath,
    name: card?.name,
    version: card?.version,
    bytes: size?.bytes,
    trimmed,
    skills: card?.skills.map(({ id, name }) => ({ id, name })) ?? [],
    tools: overview?.kind === "tools" ? overview.tools.map(({ name, hints }) => ({ name, ...hints })) : [],
    findings: place(file, file.findings).map(
      ({ finding: { rule, severity, message, remedy, path, fix }, start, end }) => ({
        rule,
        severity,
        message: `${message} ${remedy}`,
        pointer: toPointer(path),
        line: start.line,
        column: start.column,
        endLine: end.line,
        endColumn: end.column,
        fix: fix && { title: fix.title, safe: fix.safe },
      }),
    ),
    changes: file.changes.map(changeToJson),
    notCompared,
  };
}

function changeToJson({ impact, message, path, rewrite }: Change): object {
  return { impact, message, pointer: toPointer(path), ...rewrite };
}
