import { type FileReport, problemsOf } from "../gate/report.js";
import { indexLines, type Position } from "../json/lines.js";
import { locate } from "../json/locate.js";
import type { Finding } from "../specs/common/finding.js";

export interface Placed {
  finding: Finding;
  start: Position;
  /** Just past what is underlined. */
  end: Position;
  /** The last line of the value, when that is an object or a list. */
  lastLine: number;
}

const FIRST_CHARACTER = { start: { line: 1, column: 1 }, end: { line: 1, column: 2 } };

/** Gives findings their positions, in the order of the file. It costs a parse, so outlets ask only for those they show. */
export function place(file: FileReport, findings: readonly Finding[]): Placed[] {
  const { start, end } = file.opening ?? FIRST_CHARACTER;
  const whole = findings.filter(isAboutWholeFile).map((finding) => ({ finding, start, end, lastLine: Infinity }));
  const parts = findings.filter((finding) => !isAboutWholeFile(finding));
  const placed = parts.length > 0 ? [...whole, ...placeInText(file.text(), parts)] : whole;
  return placed.sort((a, b) => a.start.line - b.start.line || a.start.column - b.start.column);
}

export function isAboutWholeFile({ path, range }: Finding): boolean {
  return path.length === 0 && !range;
}

function placeInText(text: string, findings: Finding[]): Placed[] {
  const { positionAt } = indexLines(text);
  const places = locate(
    text,
    findings.filter(({ range }) => !range),
  );
  let next = 0;
  return findings.map((finding) => {
    const found = finding.range ? undefined : places[next++];
    const { offset, length } = finding.range ?? found?.range ?? { offset: 0, length: 0 };
    const end = positionAt(Math.min(offset + length, text.length));
    return { finding, start: positionAt(offset), end, lastLine: found ? positionAt(found.end).line : end.line };
  });
}

export function placeProblems(file: FileReport): Placed[] {
  return place(file, problemsOf(file));
}
