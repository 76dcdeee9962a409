import type { FileReport } from "../gate/report.js";
import { indexLines, type Position } from "../json/lines.js";
import { locate } from "../json/locate.js";
import type { Finding } from "../specs/common/finding.js";

export interface Placed {
  finding: Finding;
  start: Position;
  /** Just past what is underlined. */
  end: Position;
  /** The last line of the value, when that is an object or a list. */
  lastLine(): number;
}

/** Gives findings their positions, in the order of the file. It costs a parse, so outlets ask only for those they show. */
export function place({ text }: FileReport, findings: readonly Finding[]): Placed[] {
  if (findings.length === 0) return [];
  const { positionAt } = indexLines(text);
  const byPath = findings.filter(({ range }) => !range);
  const places = locate(text, byPath);
  let next = 0;
  const placed = findings.map((finding): Placed => {
    const found = finding.range ? undefined : places[next++];
    const { offset, length } = finding.range ?? found?.range ?? { offset: 0, length: 0 };
    const end = positionAt(Math.min(offset + length, text.length));
    return { finding, start: positionAt(offset), end, lastLine: () => (found ? positionAt(found.end) : end).line };
  });
  return placed.sort((a, b) => a.start.line - b.start.line || a.start.column - b.start.column);
}

/** Errors and warnings. Notices are shown folded, and never on a line. */
export function placeProblems(file: FileReport): Placed[] {
  return place(
    file,
    file.findings.filter(({ severity }) => severity !== "notice"),
  );
}
