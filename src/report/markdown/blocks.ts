import { formatNumber } from "../../specs/common/words.js";

export const ICONS = { error: "❌", warning: "⚠️", notice: "ℹ️", passed: "✅" } as const;

export function blocks(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

function row(...cells: string[]): string {
  return `| ${cells.join(" | ")} |`;
}

/** `title` must hold no text from a file: Markdown's escapes do not work in it. */
export function folded(title: string, body: string): string {
  return `<details><summary>${title}</summary>\n\n${body}\n\n</details>`;
}

/** As many lines as fit in `budget` characters, and a count of the rest. Lines past the budget are never built. */
export function fit<T>(items: readonly T[], budget: number, toLine: (item: T) => string, separator = "\n"): string {
  const lines: string[] = [];
  let left = budget;
  for (const item of items) {
    const line = toLine(item);
    left -= line.length + separator.length;
    if (left < 0) break;
    lines.push(line);
  }
  const rest = items.length - lines.length;
  return blocks(lines.join(separator), rest > 0 && `…and ${formatNumber(rest)} more, which the JSON report lists.`);
}

export function table<T>(
  headings: string[],
  items: readonly T[],
  budget: number,
  toCells: (item: T) => string[],
): string {
  const head = `${row(...headings)}\n${row(...headings.map(() => "---"))}\n`;
  const body = fit(items, budget, (item) => row(...toCells(item)));
  return body.startsWith("|") ? head + body : body;
}

/** How many items of a list a reviewer takes in at a glance. */
export const MOST_OPEN = 8;

export function partlyFolded<T>(
  open: readonly T[],
  rest: readonly T[],
  budget: number,
  toLine: (item: T) => string,
): string {
  const shown = fit(open, budget, toLine);
  return blocks(
    shown,
    rest.length > 0 && folded(`${formatNumber(rest.length)} more`, fit(rest, budget - shown.length, toLine)),
  );
}
