import type { TextEdit, TextRange } from "../edit-types.js";
import { between, endOf } from "./tree.js";

const isBlank = (character: string | undefined): boolean => character === " " || character === "\t";

export function blanksBefore(text: string, offset: number): number {
  let start = offset;
  while (isBlank(text[start - 1])) start--;
  return start;
}

function blanksAfter(text: string, offset: number): number {
  let end = offset;
  while (isBlank(text[end])) end++;
  return end;
}

function startsLine(text: string, offset: number): boolean {
  return offset === 0 || /[\r\n\ufeff]/.test(text.charAt(offset - 1));
}

/** The indent of what stands at `offset`, if it is first on its line. It never scans a line, which may be the file. */
export function indentAt(text: string, offset: number): string | undefined {
  const start = blanksBefore(text, offset);
  return startsLine(text, start) ? text.slice(start, offset) : undefined;
}

/** Deletes the ranges, which may overlap, with the blanks and lines that they leave with no purpose. */
export function deletions(text: string, cuts: readonly TextRange[]): TextEdit[] {
  const runs: TextRange[] = [];
  for (const cut of cuts.toSorted((a, b) => a.offset - b.offset)) {
    const run = runs.at(-1);
    if (run && cut.offset <= blanksAfter(text, endOf(run))) run.length = Math.max(endOf(run), endOf(cut)) - run.offset;
    else runs.push(between(cut.offset, endOf(cut)));
  }
  return runs.map((run) => ({ ...withBlanks(text, run), text: "" }));
}

function withBlanks(text: string, cut: TextRange): TextRange {
  const left = blanksBefore(text, cut.offset);
  const right = blanksAfter(text, endOf(cut));
  const next = text.charAt(right);
  const endsLine = next === "" || next === "\r" || next === "\n";
  if (startsLine(text, left)) return endsLine ? wholeLines(text, left, right) : between(cut.offset, right);
  if (endsLine) return between(left, right);
  if (",:]}".includes(next)) return between(left, endOf(cut));
  return left < cut.offset || "[{".includes(text.charAt(left - 1)) ? between(cut.offset, right) : cut;
}

/** A last line with no line end of its own takes the one before it. */
function wholeLines(text: string, start: number, end: number): TextRange {
  if (end < text.length) return between(start, end + (text.startsWith("\r\n", end) ? 2 : 1));
  return between(start - (text.endsWith("\r\n", start) ? 2 : 1), end);
}
