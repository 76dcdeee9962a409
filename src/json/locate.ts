import { visit } from "jsonc-parser";
import type { TextRange } from "./edit-types.js";
import type { JsonPath } from "./value.js";

export interface Target {
  path: JsonPath;
  /** Point at the key, not at its value. */
  onKey?: boolean;
}

/** The wanted paths as a tree, filled in while the text goes by. */
interface Wanted {
  children?: Map<string | number, Wanted>;
  key?: TextRange;
  /** A scalar, or the bracket that opens an object or array. */
  start?: TextRange;
  end?: number;
}

export interface Place {
  /** What to underline. For an object or array it is the key, or else the opening bracket. */
  range: TextRange;
  /** Where the whole value ends. */
  end: number;
}

interface Open {
  node: Wanted;
  isArray: boolean;
  items: number;
}

/** Finds many paths in one pass. For a path that leads nowhere its nearest ancestor stands in. */
export function locate(text: string, targets: readonly Target[]): Place[] {
  const root: Wanted = {};
  for (const { path } of targets) path.reduce(childOf, root);
  if (targets.length > 0) fill(root, text.replace(/^\ufeff/, " "));
  return targets.map((target) => placeOf(root, target));
}

function childOf(parent: Wanted, step: string | number): Wanted {
  parent.children ??= new Map();
  const child = parent.children.get(step) ?? {};
  parent.children.set(step, child);
  return child;
}

function fill(root: Wanted, source: string): void {
  const open: Open[] = [];
  const unwanted: Wanted = {};
  let afterKey = root;

  function beginValue(offset: number, length: number): Wanted {
    const parent = open.at(-1);
    const node = parent?.isArray ? (parent.node.children?.get(parent.items++) ?? unwanted) : afterKey;
    node.start = { offset, length };
    node.end = undefined;
    return node;
  }

  /** Returning false mutes the callbacks inside a container that holds nothing wanted. */
  function beginContainer(offset: number, isArray: boolean): boolean {
    const node = beginValue(offset, 1);
    open.push({ node, isArray, items: 0 });
    return node.children !== undefined;
  }

  function endContainer(offset: number): void {
    const closed = open.pop();
    if (closed) closed.node.end = offset + 1;
  }

  visit(
    source,
    {
      onObjectBegin: (offset) => beginContainer(offset, false),
      onArrayBegin: (offset) => beginContainer(offset, true),
      onObjectEnd: endContainer,
      onArrayEnd: endContainer,
      onLiteralValue: (_value, offset, length) => void beginValue(offset, length),
      onObjectProperty(name, offset, length) {
        afterKey = open.at(-1)?.node.children?.get(name) ?? unwanted;
        afterKey.key = { offset, length };
      },
    },
    { allowTrailingComma: true },
  );
}

function placeOf(root: Wanted, { path, onKey }: Target): Place {
  let node = root;
  for (const step of path) {
    const child = node.children?.get(step);
    if (!child?.start) break;
    node = child;
  }
  const start = node.start ?? { offset: 0, length: 0 };
  const isContainer = node.end !== undefined;
  return { range: ((onKey || isContainer) && node.key) || start, end: node.end ?? start.offset + start.length };
}
