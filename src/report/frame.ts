import { codeFrameColumns } from "@babel/code-frame";
import type { Lines } from "../json/lines.js";
import { UNPRINTABLE } from "../specs/common/words.js";
import type { Placed } from "./place.js";

const WIDTH = 120;
const LEAD = 40;

/** The finding's line and its neighbours. Of a long line, only the part around the finding. */
export function frame(lines: Lines, { start, end }: Placed): string {
  const shift = start.column > WIDTH - LEAD ? start.column - LEAD : 0;
  const first = Math.max(1, start.line - 1);
  const shown: string[] = [];
  for (let line = first; line <= start.line + 1; line++) {
    const text = lines.textOf(line);
    if (text || (text === "" && line <= start.line)) shown.push(excerpt(text, shift));
  }
  const column = start.column - shift;
  const endColumn = end.line === start.line ? Math.min(end.column - shift, WIDTH + 1) : column + 1;
  const location = { start: { line: start.line, column }, end: { line: start.line, column: endColumn } };
  const options = { highlightCode: false, linesAbove: 1, linesBelow: 1, startLine: first };
  return codeFrameColumns(shown.join("\n"), location, options);
}

/** Each character keeps its column. */
function excerpt(text: string, shift: number): string {
  const part = text
    .slice(shift, shift + WIDTH)
    .replace(UNPRINTABLE, (found) => (found === "\t" ? found : "\ufffd".repeat(found.length)));
  return `${shift > 0 && part ? `…${part.slice(1)}` : part}${text.length > shift + WIDTH ? "…" : ""}`;
}
