/** Lines of the head, counted from 1, with both ends included. */
export interface LineRange {
  startLine: number;
  endLine: number;
}

/** Without the `m` flag, which would also take a carriage return or U+2028 inside a line for a line's start. */
const HUNK_HEADER = /(?:^|\n)@@ -\d+(?:,\d+)? \+(\d+)(?:,(\d+))? @@/g;

/** The lines that a patch shows, which are the only ones that take a comment. */
export function hunksOf(patch: string): LineRange[] {
  return Array.from(patch.matchAll(HUNK_HEADER), ([, start, length = "1"]) => ({
    startLine: Number(start),
    endLine: Number(start) + Number(length) - 1,
  }));
}

export function contains(outer: LineRange, inner: LineRange): boolean {
  return outer.startLine <= inner.startLine && inner.startLine <= inner.endLine && inner.endLine <= outer.endLine;
}

export function overlaps(one: LineRange, other: LineRange): boolean {
  return one.startLine <= other.endLine && other.startLine <= one.endLine;
}

/** The first line of `within` that the patch adds, or that stands where the patch deletes. */
export function firstChangedLine(patch: string, within: LineRange): number | undefined {
  let line = 0;
  for (const row of patch.split("\n")) {
    if (row.startsWith("@@")) line = hunksOf(row)[0]?.startLine ?? line;
    else if (/^[+-]/.test(row) && contains(within, { startLine: line, endLine: line })) return line;
    else if (/^[+ ]/.test(row)) line++;
  }
  return undefined;
}
