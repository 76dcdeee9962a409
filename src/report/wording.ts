import { everyFile, type FileReport, hasErrors, isRemoved, type Report, tally } from "../gate/report.js";
import type { Finding } from "../specs/common/finding.js";
import { count, formatNumber, listOf, quote } from "../specs/common/words.js";
import type { Hints } from "../specs/mcp/tool-list.js";
import type { ServiceOutcome } from "./registry-outcome.js";

export const FORMAT_NAMES: Record<FileReport["format"], string> = {
  "a2a-1.0": "A2A 1.0 card",
  "a2a-0.3": "A2A 0.3 card",
  "a2a-legacy": "legacy A2A card",
  mcp: "MCP tool list",
  config: "config",
  unknown: "not readable as a spec",
};

/** The whole run in one line. It holds no text from a file. */
export function headline(report: Report): string {
  if (report.couldNotCheck) return "nothing was checked, because the config has errors";
  const files = everyFile(report);
  const { error, breaking } = tally(files);
  if (report.isComparisonOnly) return breaking > 0 ? count(breaking, "breaking change") : "no breaking change";
  const removed = report.files.filter(isRemoved).length;
  // A breaking change is a warning too, and is told once.
  const warnings = files.flatMap(({ findings }) =>
    findings.filter(({ severity, rule }) => severity === "warning" && rule !== "breaking-change"),
  );
  const parts = [
    error > 0 ? errorsInWords(error, report) : validInWords(report.files.length - removed),
    removed > 0 && `${count(removed, "spec")} removed`,
    breaking > 0 && count(breaking, "breaking change"),
    warnings.length > 0 && count(warnings.length, "warning"),
  ];
  return parts.filter(Boolean).join(", ") || (report.isPartial ? "no spec changed" : "no spec was found");
}

function errorsInWords(errors: number, { files }: Report): string {
  const invalid = files.filter(hasErrors).length;
  const share = invalid < files.length ? `${formatNumber(invalid)} of ` : "";
  return `${count(errors, "error")}${invalid > 0 ? ` in ${share}${count(files.length, "spec")}` : ""}`;
}

function validInWords(specs: number): string | false {
  return specs > 0 && `${count(specs, "spec")} ${specs === 1 ? "is" : "are"} valid`;
}

export function sizeInWords({ size }: FileReport): string | undefined {
  if (!size) return undefined;
  return `${formatNumber(size.bytes)}${size.limit === undefined ? "" : ` of ${formatNumber(size.limit)}`} bytes`;
}

export function trimInWords({ trimmed }: FileReport): string | undefined {
  return trimmed && `trim leaves out ${listOf(trimmed.map(quote))}`;
}

export function hintsInWords({ readOnly, destructive, idempotent, openWorld }: Hints): string[] {
  return [
    readOnly ? "read-only" : destructive ? "destructive" : "writes, non-destructive",
    ...(idempotent && !readOnly ? ["idempotent"] : []),
    openWorld ? "open world" : "closed world",
  ];
}

/** One line for each rule, however many skills or tools earn its notice. */
export function groupNotices({ findings }: FileReport): { rule: string; text: string }[] {
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) {
    if (finding.severity !== "notice") continue;
    if (!groups.get(finding.rule)?.push(finding)) groups.set(finding.rule, [finding]);
  }
  return [...groups].map(([rule, [first, ...others]]) => {
    const owners = [...new Set(others.flatMap(({ owner }) => (owner === first?.owner ? [] : (owner ?? []))))];
    const alike = owners.length > 0 ? listOf(owners.map(quote), "and", 3) : count(others.length, "more place");
    return {
      rule,
      text: `${first?.message} ${first?.remedy}${others.length > 0 ? ` The same goes for ${alike}.` : ""}`,
    };
  });
}

export function serviceInWords({ action, status }: ServiceOutcome): string {
  const verbs = { create: "created", update: "updated", send: "sent", delete: "deleted" };
  if (action === "unchanged" || action === "conflict" || action === "orphan") return action;
  if (action === "skipped") return "not sent";
  return { planned: `will be ${verbs[action]}`, done: verbs[action], failed: `could not be ${verbs[action]}` }[status];
}
