import type { JsonEdit, TextEdit } from "../edit-types.js";
import { render } from "./render.js";
import { Claims, resolveFix, type Step } from "./steps.js";
import { detectStyle } from "./style.js";
import { applyTextEdits } from "./text-edits.js";
import { readTree } from "./tree.js";

export { applyTextEdits, asLineReplacement } from "./text-edits.js";

export interface Editor {
  /** The text edits of one fix, in order. Nothing when a path does not exist or the edits clash. */
  plan(edits: readonly JsonEdit[]): TextEdit[] | undefined;
}

export function openEditor(text: string): Editor {
  const tree = readTree(text);
  if (!tree) return { plan: () => undefined };
  const style = detectStyle(text, tree.root);
  return {
    plan(edits) {
      const work = resolveFix(tree, edits);
      return work && render(text, work.steps, style);
    },
  };
}

/**
 * Applies each fix, whole, that does not clash with an earlier one.
 * `applied` holds their indexes, and is empty when the text stays as it was, so that a loop on it ends.
 */
export function applyFixes(text: string, fixes: readonly (readonly JsonEdit[])[]): { text: string; applied: number[] } {
  const tree = readTree(text);
  if (!tree) return { text, applied: [] };
  const claims = new Claims();
  const applied: number[] = [];
  const steps: Step[][] = [];
  fixes.forEach((edits, index) => {
    const work = resolveFix(tree, edits);
    if (!work || work.steps.length === 0 || !claims.admit(work)) return;
    applied.push(index);
    steps.push(work.steps);
  });
  // Rendered as one, so that neighbouring removals agree on which commas stay.
  const result = applyTextEdits(text, render(text, steps.flat(), detectStyle(text, tree.root)));
  return { text: result, applied: result === text ? [] : applied };
}
