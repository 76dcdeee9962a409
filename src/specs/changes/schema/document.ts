import { isObject, type JsonObject, type JsonValue } from "../../../json/value.js";
import { followPointer } from "../../mcp/schema-ref.js";
import { cached } from "../collections.js";
import type { SchemaNode } from "./part.js";

export const REFERENCES = new Set(["$ref", "$dynamicRef", "$recursiveRef"]);

/** One version of a schema, and where its references lead. */
export class Document {
  readonly root: SchemaNode;
  readonly refs: Set<string>;
  readonly #targets = new Map<string, SchemaNode | undefined>();
  /** Below a nested `$id`, a pointer no longer starts at the root. */
  readonly #hasScopes: boolean;

  constructor(root: SchemaNode) {
    const scopes: JsonObject[] = [];
    this.root = root;
    this.refs = refsIn(root.value, scopes);
    this.#hasScopes = this.refs.size > 0 && scopes.some((scope) => scope !== root.value && refsIn(scope).size > 0);
  }

  follow(ref: string): SchemaNode | undefined {
    if (this.#hasScopes) return undefined;
    return cached(this.#targets, ref, () => {
      const target = followPointer(ref, this.root.value);
      return target && { value: target.value, path: [...this.root.path, ...target.path] };
    });
  }
}

/** Looks under every key, since a pointer may lead anywhere. Objects that start a new base URI go into `scopes`. */
export function refsIn(value: JsonValue | undefined, scopes: JsonObject[] = [], refs = new Set<string>()): Set<string> {
  if (Array.isArray(value)) for (const item of value) refsIn(item, scopes, refs);
  if (!isObject(value)) return refs;
  for (const key of Object.keys(value)) {
    const member = value[key];
    if (typeof member === "object") refsIn(member, scopes, refs);
    else if (typeof member !== "string") continue;
    else if (REFERENCES.has(key)) refs.add(member);
    else if (key === "$id" && !member.startsWith("#")) scopes.push(value);
  }
  return refs;
}
