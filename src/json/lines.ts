/** Both count from 1. A column counts UTF-16 code units, as editors and SARIF do. */
export interface Position {
  line: number;
  column: number;
}

export interface Lines {
  positionAt(offset: number): Position;
  /** Without its line break, or undefined past either end of the text. */
  textOf(line: number): string | undefined;
}

/** The text is read only as far as a question needs. */
export function indexLines(text: string): Lines {
  // A BOM is no column.
  const starts = [text.startsWith("\ufeff") ? 1 : 0];
  const lineBreak = /\r\n?|\n/g;
  let isWhole = false;

  function readUntil(offset: number, lines: number): void {
    while (!isWhole && ((starts.at(-1) ?? 0) <= offset || starts.length <= lines)) {
      if (lineBreak.test(text)) starts.push(lineBreak.lastIndex);
      else isWhole = true;
    }
  }

  return {
    positionAt(offset: number): Position {
      readUntil(offset, 0);
      let low = 0;
      for (let high = starts.length - 1; low < high; ) {
        const middle = (low + high + 1) >> 1;
        if ((starts[middle] ?? 0) <= offset) low = middle;
        else high = middle - 1;
      }
      return { line: low + 1, column: Math.max(0, offset - (starts[low] ?? 0)) + 1 };
    },
    textOf(line: number): string | undefined {
      readUntil(0, line);
      const start = starts[line - 1];
      return start === undefined ? undefined : text.slice(start, starts[line]).replace(/\r?\n?$/, "");
    },
  };
}
