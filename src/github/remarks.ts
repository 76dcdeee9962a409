import type { ChangedFile } from "./changes.js";
import { contains, hunksOf, type LineRange, overlaps } from "./hunks.js";
import { fitsInComment } from "./marker.js";

/** What there is to say about one line of the head. */
export interface Remark {
  /** A hex fingerprint that stays the same while the finding does, wherever its line moves. */
  key: string;
  path: string;
  line: number;
  /** Markdown, already escaped. */
  body: string;
  /** `text` replaces these whole lines. It has no final line break, and is empty to remove them. */
  suggestion?: LineRange & { text: string };
}

/** A remark as a comment that GitHub will accept. */
export interface Draft {
  remark: Remark;
  lines: LineRange;
  text: string;
  suggests: boolean;
}

/** Drafts the remarks that lie in the diff. Where two suggestions overlap, only the earlier one is made. */
export function draftComments(remarks: readonly Remark[], files: readonly ChangedFile[], instance: string): Draft[] {
  const diffs = new Map(
    files.map(({ path, patch = "" }) => [path, { hunks: hunksOf(patch), suggested: [] as LineRange[] }]),
  );
  return remarks.flatMap((remark): Draft[] => {
    const { hunks = [], suggested = [] } = diffs.get(remark.path) ?? {};
    const isShown = (lines: LineRange): boolean => hunks.some((hunk) => contains(hunk, lines));
    const { key, body, line, suggestion } = remark;
    if (suggestion && isShown(suggestion) && !suggested.some((other) => overlaps(other, suggestion))) {
      const text = `${body}\n\n${suggestionBlock(suggestion.text)}`;
      if (fitsInComment(instance, { key, text })) {
        suggested.push(suggestion);
        return [{ remark, lines: suggestion, text, suggests: true }];
      }
    }
    const lines = { startLine: line, endLine: line };
    return isShown(lines) ? [{ remark, lines, text: body, suggests: false }] : [];
  });
}

export function withoutSuggestion(text: string): string {
  return text.replace(/\n\n`{3,}suggestion\n.*/s, "");
}

function suggestionBlock(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}suggestion\n${text && `${text}\n`}${fence}`;
}
