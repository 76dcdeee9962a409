import type { Node } from "jsonc-parser";
import type { JsonEdit, TextRange } from "../edit-types.js";
import type { JsonPath, JsonValue } from "../value.js";
import { childrenOf, keyOf, lineage, memberOf, type Tree } from "./tree.js";

/** An edit whose paths have been looked up. */
export type Step =
  | { op: "replace"; node: Node; value: JsonValue }
  | { op: "add"; node: Node; key: string; value: JsonValue }
  | { op: "remove"; node: Node }
  | { op: "wrap"; node: Node; key: string; inArray: boolean }
  | { op: "unwrap"; node: Node; keep: Node }
  | { op: "erase"; range: TextRange };

/** Edits go together unless one owns what another owns or needs. A string stands for an aspect of a node. */
type Claim = Node | string;

export interface Work {
  steps: Step[];
  owns: Claim[];
  needs: Claim[];
}

export class Claims {
  readonly #owned = new Set<Claim>();
  readonly #needed = new Set<Claim>();

  /** Records the claims of `work`, unless they clash with those made before. */
  admit({ owns, needs }: Work): boolean {
    if (owns.some((claim) => this.#owned.has(claim) || this.#needed.has(claim))) return false;
    if (needs.some((claim) => this.#owned.has(claim))) return false;
    for (const claim of owns) this.#owned.add(claim);
    for (const claim of needs) this.#needed.add(claim);
    return true;
  }
}

const shapeOf = (node: Node): Claim => `shape ${node.offset}`;
const newKeysOf = (object: Node): Claim => `keys ${object.offset}`;
const newKey = (object: Node, key: string): Claim => `key ${object.offset} ${key}`;

/** Gives nothing when a path does not exist or the edits clash. */
export function resolveFix(tree: Tree, edits: readonly JsonEdit[]): Work | undefined {
  const claims = new Claims();
  const vacated = new Set(edits.map((edit) => (edit.op === "remove" || edit.op === "rename") && tree.find(edit.path)));
  const parts: Work[] = [];
  for (const edit of edits) {
    const occupant = edit.op === "rename" && tree.find([...edit.path.slice(0, -1), edit.to]);
    const part = occupant && !vacated.has(occupant) ? undefined : resolve(tree, edit);
    if (!part || !claims.admit(part)) return undefined;
    parts.push(part);
  }
  return {
    steps: parts.flatMap((part) => part.steps),
    owns: parts.flatMap((part) => part.owns),
    needs: parts.flatMap((part) => part.needs),
  };
}

function resolve(tree: Tree, edit: JsonEdit): Work | undefined {
  if (edit.op === "erase") return { steps: [edit], owns: [], needs: [] };
  const node = tree.find(edit.path);
  if (!node) return edit.op === "set" ? add(tree, edit.path, edit.value) : undefined;
  switch (edit.op) {
    case "set":
      return { steps: [{ op: "replace", node, value: edit.value }], owns: [node], needs: lineage(node.parent) };
    case "remove":
      return remove(tree, node);
    case "rename":
      return rename(tree, node, edit.to);
    case "wrap": {
      const step: Step = { op: "wrap", node, key: edit.key, inArray: edit.inArray ?? false };
      return { steps: [step], owns: [shapeOf(node)], needs: lineage(node) };
    }
    case "unwrap":
      return unwrap(node, tree.find(edit.keep));
  }
}

function add(tree: Tree, path: JsonPath, value: JsonValue): Work | undefined {
  const node = tree.find(path.slice(0, -1));
  if (node?.type !== "object") return undefined;
  const key = String(path.at(-1));
  const needs = [newKeysOf(node), ...lineage(node)];
  return { steps: [{ op: "add", node, key, value }], owns: [newKey(node, key)], needs };
}

/** A key goes, or is renamed, with its repeats: one left behind would bring back the value that it hid. */
function withRepeats(tree: Tree, member: Node, container: Node): Node[] {
  return member.type === "property" ? tree.properties(container, keyOf(member).value) : [member];
}

function remove(tree: Tree, value: Node): Work | undefined {
  const container = memberOf(value).parent;
  if (!container) return undefined;
  const members = withRepeats(tree, memberOf(value), container);
  return { steps: members.map((node) => ({ op: "remove", node })), owns: members, needs: lineage(container) };
}

function rename(tree: Tree, value: Node, to: string): Work | undefined {
  const object = memberOf(value).parent;
  if (object?.type !== "object") return undefined;
  const keys = withRepeats(tree, memberOf(value), object).map(keyOf);
  return {
    steps: keys.map((node) => ({ op: "replace", node, value: to })),
    owns: [...keys, newKey(object, to)],
    needs: lineage(value.parent),
  };
}

function unwrap(node: Node, keep: Node | undefined): Work | undefined {
  const needs = lineage(keep);
  const depth = needs.indexOf(node);
  if (!keep || depth < 1) return undefined;
  const owns = needs.slice(1, depth + 1).flatMap((shell, index) => {
    const dropped = childrenOf(shell).filter((child) => child !== needs[index]);
    return [shapeOf(shell), newKeysOf(shell), ...dropped];
  });
  return { steps: [{ op: "unwrap", node, keep }], owns, needs };
}
