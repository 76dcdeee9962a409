import { styleText } from "node:util";
import {
  everyFile,
  type FileReport,
  hasErrors,
  hasProblems,
  isRemoved,
  problemsOf,
  type Report,
} from "../gate/report.js";
import { indexLines } from "../json/lines.js";
import type { Change } from "../specs/changes/change.js";
import { isFitToShow } from "../specs/common/credentials.js";
import { clip, count, listOf, printable } from "../specs/common/words.js";
import { defuse } from "./log-safety.js";
import { isAboutWholeFile, place, placeProblems } from "./place.js";
import { FORMAT_NAMES, groupNotices, headline, sizeInWords, trimInWords } from "./wording.js";

export interface TextOptions {
  passed: boolean;
  colour?: boolean;
  /** Shows each notice on its line, not one line for each rule. */
  eachNotice?: boolean;
  /** Turns a repository's path into one that the reader can open. */
  showPath?: (path: string) => string;
}

type Style = "red" | "yellow" | "green" | "cyan" | "dim" | "bold";
type Paint = (style: Style, text: string) => string;

const COLOURS = {
  error: "red",
  warning: "yellow",
  notice: "cyan",
  breaking: "red",
  unknown: "yellow",
  safe: "green",
} as const;

export function painter(colour = false): Paint {
  return (style, text) => (colour ? styleText(style, text, { validateStream: false }) : text);
}

export async function toText(report: Report, options: TextOptions): Promise<string> {
  const { passed, showPath = (path) => path } = options;
  const paint = painter(options.colour);
  const lines: string[] = [];
  for (const file of everyFile(report)) {
    const path = printable(showPath(file.path));
    const details = await describe(file, path, options, paint);
    lines.push(`${mark(file, paint)} ${paint("bold", path)}  ${paint("dim", facts(file))}`, ...details);
    if (details.length > 0) lines.push("");
  }
  for (const { path, reason } of report.skipped)
    lines.push(paint("dim", `- ${printable(showPath(path))}  skipped. ${reason}`));
  if (lines.at(-1)) lines.push("");
  lines.push(`${passed ? paint("green", "Passed") : paint("red", "Failed")}: ${headline(report)}.`);
  if (report.files.length === 0 && !report.couldNotCheck) lines.push(`It looked at ${report.searched}.`);
  const fixable = report.files.flatMap(problemsOf).filter(({ fix }) => fix?.safe);
  if (fixable.length > 0) lines.push(`"specgate fix" can mend ${count(fixable.length, "finding")}.`);
  return defuse(`${lines.join("\n")}\n`);
}

function mark(file: FileReport, paint: Paint): string {
  if (hasErrors(file)) return paint("red", "✗");
  return hasProblems(file) ? paint("yellow", "!") : paint("green", "✓");
}

function facts(file: FileReport): string {
  const { overview, format } = file;
  if (isRemoved(file)) return "removed";
  const [noun, names] =
    overview?.kind === "card"
      ? ["skill", overview.skills.map(({ id, name }) => id ?? name)]
      : ["tool", overview?.tools.map(({ name }) => name)];
  const shown = names?.map((name, index) => (index < 6 ? clip(name ?? "?", 40) : ""));
  const entries = shown && `${count(shown.length, noun)}${shown.length > 0 ? ` (${listOf(shown, "and", 6)})` : ""}`;
  return [FORMAT_NAMES[format], entries, sizeInWords(file), trimInWords(file)].filter(Boolean).join(", ");
}

async function describe(file: FileReport, path: string, { eachNotice }: TextOptions, paint: Paint): Promise<string[]> {
  const isNew = file.change?.status === "added";
  const lines = isNew ? [] : changeLines(file.changes, paint).map((line) => `  ${line}`);
  if (file.notCompared) lines.push(`  No comparison was possible. ${file.notCompared}`);
  for (const { rule, text } of eachNotice ? [] : groupNotices(file))
    lines.push(`  ${paint("cyan", "notice")}  ${paint("dim", rule)}  ${text}`);

  const placed = eachNotice ? place(file, file.findings) : placeProblems(file);
  const text = placed.some(({ finding }) => !isAboutWholeFile(finding)) ? file.text() : "";
  const source = canFrame(text) && { lines: indexLines(text), ...(await import("./frame.js")) };
  for (const each of placed) {
    const { finding, start } = each;
    const { severity, rule, message, remedy } = finding;
    const where = `${path}:${start.line}:${start.column}`;
    lines.push(
      "",
      `${where}  ${paint(COLOURS[severity], severity)}  ${paint("dim", rule)}`,
      `  ${message}`,
      `  ${remedy}`,
    );
    if (source && !isAboutWholeFile(finding))
      lines.push(paint("dim", source.frame(source.lines, each).replace(/^/gm, "  ")));
  }
  return lines;
}

function canFrame(text: string): boolean {
  return /\S/.test(text) && !/[\0\ufffd]/.test(text) && isFitToShow(text);
}

export function changeLines(changes: readonly Change[], paint: Paint): string[] {
  return changes.flatMap(({ impact, message, rewrite }) => [
    `${paint(COLOURS[impact], impact.padEnd(8))}  ${message}`,
    ...(rewrite
      ? [
          `${" ".repeat(10)}was ${quoteAtLength(rewrite.before)}`,
          `${" ".repeat(10)}now ${quoteAtLength(rewrite.after)}`,
        ]
      : []),
  ]);
}

function quoteAtLength(text: string): string {
  return `"${clip(text, 2000)}"`;
}
