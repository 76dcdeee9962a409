import type { Node } from "jsonc-parser";
import type { TextEdit, TextRange } from "../edit-types.js";
import type { JsonValue } from "../value.js";
import { blanksBefore, indentAt } from "./blanks.js";
import { closingIndent, deeper, enclose, indentOf, print, property, type Style } from "./style.js";
import { between, childrenOf, commaAfter, endOf } from "./tree.js";

/** All that leaves or joins one object or array. Commas can be set right only with the whole of it in view. */
export interface Turnover {
  removed: Set<Node>;
  added: [key: string, value: JsonValue][];
}

export interface MemberEdits {
  cuts: TextRange[];
  edits: TextEdit[];
  /** A comma that was trailing, or about to be, and that an added member now follows. */
  neededComma?: TextRange;
}

/** Takes time for the members that change, not for those that stay. Comments between members always stay. */
export function editMembers(text: string, container: Node, { removed, added }: Turnover, style: Style): MemberEdits {
  const members = childrenOf(container);
  const lastIndex = members.findLastIndex((member) => !removed.has(member));
  const last = members[lastIndex];
  if (!last && !hasComments(text, container)) return { cuts: [], edits: [refill(text, container, added, style)] };

  const cuts = [...removed].flatMap((member) => [member, commaAfter(text, member) ?? []].flat());
  const comma = last && commaAfter(text, last);
  if (added.length > 0) {
    const newComma = last && !comma ? [{ offset: endOf(last), length: 0, text: "," }] : [];
    return { cuts, edits: [...newComma, append(text, container, added, style)], neededComma: comma };
  }
  const next = members[lastIndex + 1];
  if (comma && next) {
    const isAdjacent = comma.offset === endOf(last) && text.slice(endOf(comma), next.offset).trim() === "";
    cuts.push(isAdjacent && !hasCommentAfter(text, next, container) ? between(comma.offset, next.offset) : comma);
  }
  return { cuts, edits: [] };
}

function hasComments(text: string, container: Node): boolean {
  const members = childrenOf(container);
  const starts = [container.offset, ...members.map(endOf)];
  return starts.some((start, index) => text.slice(start, members[index]?.offset ?? endOf(container)).includes("/"));
}

/** Such a comment must not move up to the line of a member that it was not written for. */
function hasCommentAfter(text: string, member: Node, container: Node): boolean {
  return text.slice(endOf(member), endOf(container)).includes("/");
}

function printAll(added: Turnover["added"], indent: string | undefined, style: Style): string[] {
  return added.map(([key, value]) => property(key, print(value, indent, style), style));
}

function refill(text: string, container: Node, added: Turnover["added"], style: Style): TextEdit {
  const indent = indentOf(text, container);
  const inside = enclose("{}", printAll(added, deeper(indent, style), style), indent, style).slice(1, -1);
  return { ...between(container.offset + 1, endOf(container) - 1), text: inside };
}

/** New members go right before the closing bracket, where no line comment can swallow them. */
function append(text: string, container: Node, added: Turnover["added"], style: Style): TextEdit {
  const offset = blanksBefore(text, endOf(container) - 1);
  const closing = closingIndent(text, container);
  if (closing === undefined) {
    const members = printAll(added, undefined, style).map((member) => style.space + member);
    return { offset, length: 0, text: members.join(",") };
  }
  const last = childrenOf(container).at(-1);
  const indent = (last && indentAt(text, last.offset)) ?? deeper(closing, style) ?? closing;
  const lines = printAll(added, indent, style).map((member) => indent + member);
  return { offset, length: 0, text: lines.join(`,${style.eol}`) + style.eol };
}
