import { type JsonPath, type JsonValue, valueAt } from "./value.js";

/** RFC 6901. */
export function toPointer(path: JsonPath): string {
  let pointer = "";
  for (const step of path) pointer += `/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`;
  return pointer;
}

/** A pointer does not tell an index from a key made of digits: the document does. */
export function fromPointer(pointer: string, root: JsonValue): JsonPath {
  const path: (string | number)[] = [];
  let parent: JsonValue | undefined = root;
  for (const token of pointer.split("/").slice(1)) {
    const key = token.replaceAll("~1", "/").replaceAll("~0", "~");
    const step = Array.isArray(parent) && /^\d+$/.test(key) ? Number(key) : key;
    path.push(step);
    parent = valueAt(parent, [step]);
  }
  return path;
}
