import type { Node } from "jsonc-parser";
import type { TextEdit, TextRange } from "../edit-types.js";
import { deletions, indentAt } from "./blanks.js";
import { editMembers, type Turnover } from "./members.js";
import type { Step } from "./steps.js";
import { closingIndent, deeper, enclose, indentOf, print, property, reindent, type Style } from "./style.js";
import { applyTextEdits } from "./text-edits.js";
import { between, endOf, memberOf } from "./tree.js";

/** Rewrites a range around a part that it keeps, once the edits inside that part are made. */
interface Reshape extends TextRange {
  keep: TextRange;
  around(kept: string): string;
}

type Piece = TextEdit | Reshape;

/** Turns steps that do not clash into text edits that are in order and do not overlap. */
export function render(text: string, steps: readonly Step[], style: Style): TextEdit[] {
  const pieces: Piece[] = [];
  const cuts: TextRange[] = [];
  const neededCommas = new Set<number | undefined>();
  for (const step of steps) {
    if (step.op === "erase") cuts.push(step.range);
    if (step.op === "wrap") pieces.push(wrap(text, step, style));
    if (step.op === "unwrap") pieces.push(unwrap(text, step));
    if (step.op === "replace") {
      pieces.push({ ...rangeOf(step.node), text: print(step.value, indentOf(text, step.node), style) });
    }
  }
  for (const [container, turnover] of turnovers(steps)) {
    const members = editMembers(text, container, turnover, style);
    for (const cut of members.cuts) cuts.push(cut);
    pieces.push(...members.edits);
    neededCommas.add(members.neededComma?.offset);
  }
  const wanted = cuts.filter((cut) => !neededCommas.has(cut.offset));
  return compose(text, [...pieces, ...deletions(text, wanted)].sort(outerFirst).reverse(), text.length + 1);
}

const rangeOf = (node: Node): TextRange => between(node.offset, endOf(node));

function turnovers(steps: readonly Step[]): Map<Node, Turnover> {
  const all = new Map<Node, Turnover>();
  const of = (container: Node): Turnover => {
    const turnover = all.get(container) ?? { removed: new Set(), added: [] };
    all.set(container, turnover);
    return turnover;
  };
  for (const step of steps) {
    if (step.op === "add") of(step.node).added.push([step.key, step.value]);
    if (step.op === "remove") of(step.node.parent as Node).removed.add(step.node);
  }
  return all;
}

function wrap(text: string, { node, key, inArray }: Step & { op: "wrap" }, style: Style): Reshape {
  const indent = indentOf(text, node);
  const inner = deeper(indent, style);
  const around = (kept: string): string => {
    const value = inArray
      ? enclose("[]", [reindent(kept, indent, deeper(inner, style))], inner, style)
      : reindent(kept, indent, inner);
    return enclose("{}", [property(key, value, style)], indent, style);
  };
  return { ...rangeOf(node), keep: node, around };
}

function unwrap(text: string, { node, keep }: Step & { op: "unwrap" }): Reshape {
  const to = closingIndent(text, node) ?? indentAt(text, memberOf(node).offset);
  return { ...rangeOf(node), keep, around: (kept) => reindent(kept, indentOf(text, keep), to) };
}

function outerFirst(a: Piece, b: Piece): number {
  return a.offset - b.offset || b.length - a.length;
}

/** Pops the pieces that start before `end`, folding each into the one that holds or overlaps it. */
function compose(text: string, stack: Piece[], end: number): TextEdit[] {
  const edits: TextEdit[] = [];
  for (let piece = stack.at(-1); piece && piece.offset < end; piece = stack.at(-1)) {
    stack.pop();
    const edit = "keep" in piece ? reshape(text, piece, compose(text, stack, endOf(piece))) : piece;
    const previous = edits.at(-1);
    if (!previous || endOf(previous) <= edit.offset) edits.push(edit);
    else {
      // Only deletions overlap anything, so no new text is lost or put out of order.
      previous.length = Math.max(endOf(previous), endOf(edit)) - previous.offset;
      previous.text += edit.text;
    }
  }
  return edits;
}

function reshape(text: string, { offset, length, keep, around }: Reshape, inside: readonly TextEdit[]): TextEdit {
  const edits = inside
    .filter((edit) => edit.offset >= keep.offset && endOf(edit) <= endOf(keep))
    .map((edit) => ({ ...edit, offset: edit.offset - keep.offset }));
  return { offset, length, text: around(applyTextEdits(text.slice(keep.offset, endOf(keep)), edits)) };
}
