import type { TextEdit } from "../edit-types.js";
import { endOf } from "./tree.js";

export interface LineReplacement {
  /** Both count from 1, and both are replaced. */
  startLine: number;
  endLine: number;
  /** The new lines, joined by LF. Empty deletes the lines, as an empty GitHub suggestion does. */
  text: string;
}

/** The edits must not overlap. */
export function applyTextEdits(text: string, edits: readonly TextEdit[]): string {
  let result = "";
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.offset - b.offset)) {
    result += text.slice(done, edit.offset) + edit.text;
    done = endOf(edit);
  }
  return result + text.slice(done);
}

/** The fewest whole lines that hold the edits. A BOM belongs to line 1, so a new line 1 starts with it too. */
export function asLineReplacement(text: string, edits: readonly TextEdit[]): LineReplacement {
  const before = text.split(/\r?\n/);
  const after = applyTextEdits(text, edits).split(/\r?\n/);
  const shared = Math.min(before.length, after.length);
  let tail = 0;
  while (tail < shared && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  let head = 0;
  while (head + tail < shared && before[head] === after[head]) head++;

  // A suggestion cannot replace no line, and one empty line would read as a deletion: both take in a neighbour.
  while (head + tail === before.length || (head + tail === after.length - 1 && after[head] === "")) {
    if (head > 0) head--;
    else tail--;
  }
  return {
    startLine: head + 1,
    endLine: before.length - tail,
    text: after.slice(head, after.length - tail).join("\n"),
  };
}
