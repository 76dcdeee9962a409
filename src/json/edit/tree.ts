import { createScanner, type Node, type ParseError, parseTree } from "jsonc-parser";
import type { TextRange } from "../edit-types.js";
import type { JsonPath } from "../value.js";

/** A member is what commas separate: an object's property, or an array's item. */
export interface Tree {
  root: Node;
  /** The value at a path. Of repeated keys the last counts, as in JSON.parse. */
  find(path: JsonPath): Node | undefined;
  /** Every property of an object that has this key. */
  properties(object: Node, key: string): Node[];
}

/** Gives nothing for text with a fault other than a comment or a trailing comma. */
export function readTree(text: string): Tree | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(/^\ufeff/, " "), errors, { allowTrailingComma: true });
  if (!root || errors.length > 0) return undefined;

  const indexes = new Map<Node, Map<string, Node[]>>();
  const properties = (object: Node, key: string): Node[] => {
    const index = indexes.get(object) ?? indexByKey(object);
    indexes.set(object, index);
    return index.get(key) ?? [];
  };
  const child = (node: Node | undefined, step: string | number): Node | undefined => {
    if (node?.type === "object") return properties(node, String(step)).at(-1)?.children?.[1];
    return typeof step === "number" ? node?.children?.[step] : undefined;
  };
  return { root, properties, find: (path) => path.reduce(child, root) };
}

function indexByKey(object: Node): Map<string, Node[]> {
  const index = new Map<string, Node[]>();
  for (const property of childrenOf(object)) {
    const key: string = keyOf(property).value;
    const same = index.get(key);
    if (same) same.push(property);
    else index.set(key, [property]);
  }
  return index;
}

export function childrenOf(node: Node): Node[] {
  return node.children ?? [];
}

export function keyOf(property: Node): Node {
  return childrenOf(property)[0] as Node;
}

export function memberOf(value: Node): Node {
  return value.parent?.type === "property" ? value.parent : value;
}

/** The node and all that hold it, innermost first. */
export function lineage(node: Node | undefined): Node[] {
  const nodes: Node[] = [];
  for (let at = node; at; at = at.parent) nodes.push(at);
  return nodes;
}

export function commaAfter(text: string, member: Node): TextRange | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(member));
  scanner.scan();
  const offset = scanner.getTokenOffset();
  return text[offset] === "," ? { offset, length: 1 } : undefined;
}

export function endOf(range: TextRange): number {
  return range.offset + range.length;
}

export function between(start: number, end: number): TextRange {
  return { offset: start, length: end - start };
}
