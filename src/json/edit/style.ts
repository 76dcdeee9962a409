import type { Node } from "jsonc-parser";
import { isObject, type JsonValue } from "../value.js";
import { indentAt } from "./blanks.js";
import { childrenOf, endOf, keyOf, memberOf } from "./tree.js";

/** How a file is written, judged by the first example of each habit. */
export interface Style {
  eol: string;
  /** One level of indent. A file on one line has none. */
  unit: string | undefined;
  colon: string;
  /** What follows a comma within a line. */
  space: string;
  /** What stands inside the braces of an object on one line. */
  padding: string;
  /** Whether an array of plain values stays on one line. */
  flatLists: boolean;
}

/** Where a value is written: at this indent, or, with none, within its line. */
export type Indent = string | undefined;

export function detectStyle(text: string, root: Node): Style {
  const seen: Partial<Style> = {};
  const queue = [root];
  for (const node of queue) {
    const children = childrenOf(node);
    for (const child of children) if (child.children) queue.push(child);
    const [first, second] = children;
    if (!first) continue;
    if (node.type === "property") {
      seen.colon ??= /^ ?: ?/.exec(text.slice(endOf(keyOf(node)), second?.offset))?.[0];
      continue;
    }
    const indent = indentAt(text, first.offset);
    if (indent !== undefined) seen.unit ??= indent.slice(closingIndent(text, node)?.length);
    else if (node.type === "object") seen.padding ??= text[node.offset + 1] === " " ? " " : "";
    if (indent === undefined && second) seen.space ??= /^,( ?)$/.exec(text.slice(endOf(first), second.offset))?.[1];
    if (!first.children) seen.flatLists ??= indent === undefined;
  }
  const colon = seen.colon ?? ": ";
  const space = seen.space ?? (colon === ":" ? "" : " ");
  return {
    eol: /\r\n?|\n/.exec(text)?.[0] ?? "\n",
    unit: seen.unit,
    colon,
    space,
    padding: seen.padding ?? (seen.unit === undefined ? "" : space),
    flatLists: seen.flatLists ?? true,
  };
}

/** The indent of a closing bracket that is first on its line. */
export function closingIndent(text: string, node: Node): Indent {
  return node.children ? indentAt(text, endOf(node) - 1) : undefined;
}

/** What takes a value's place is spread over lines if the value was, or if it has a line to itself and no members. */
export function indentOf(text: string, value: Node): Indent {
  return childrenOf(value).length > 0 ? closingIndent(text, value) : indentAt(text, memberOf(value).offset);
}

export function deeper(indent: Indent, style: Style): Indent {
  return indent === undefined || style.unit === undefined ? undefined : indent + style.unit;
}

export function print(value: JsonValue, indent: Indent, style: Style): string {
  const inner = deeper(indent, style);
  if (isObject(value)) {
    const members = Object.entries(value).map(([key, item]) => property(key, print(item, inner, style), style));
    return enclose("{}", members, indent, style);
  }
  if (!Array.isArray(value)) return JSON.stringify(value);
  const isFlat = style.flatLists && value.every((item) => typeof item !== "object");
  const items = value.map((item) => print(item, inner, style));
  return enclose("[]", items, isFlat ? undefined : indent, style);
}

export function property(key: string, valueText: string, style: Style): string {
  return JSON.stringify(key) + style.colon + valueText;
}

export function enclose(brackets: "{}" | "[]", members: readonly string[], indent: Indent, style: Style): string {
  if (members.length === 0) return brackets;
  const inner = deeper(indent, style);
  const padding = brackets === "{}" ? style.padding : "";
  const body =
    inner === undefined
      ? padding + members.join(`,${style.space}`) + padding
      : members.map((member) => style.eol + inner + member).join(",") + style.eol + indent;
  return brackets.charAt(0) + body + brackets.charAt(1);
}

/** Moves every line but the first from one indent to another. Empty lines stay empty. */
export function reindent(text: string, from: Indent, to: Indent): string {
  if (from === undefined || to === undefined) return text;
  return text.replace(/(?<=[\r\n])[^\r\n]+/g, (line) => (line.startsWith(from) ? to + line.slice(from.length) : line));
}
