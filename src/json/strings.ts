import { isObject, type JsonPath, type JsonValue } from "./value.js";

export interface FoundString {
  text: string;
  path: JsonPath;
  isKey: boolean;
}

/** Every key and string value inside `root` that passes `test`, in the order of the document. */
export function findStrings(root: JsonValue, test: (text: string) => boolean): FoundString[] {
  const found: FoundString[] = [];
  const path: (string | number)[] = [];

  function search(value: JsonValue): void {
    if (typeof value === "string" && test(value)) found.push({ text: value, path: [...path], isKey: false });
    const entries = Array.isArray(value) ? value.entries() : isObject(value) ? Object.entries(value) : [];
    for (const [step, child] of entries) {
      path.push(step);
      if (typeof step === "string" && test(step)) found.push({ text: step, path: [...path], isKey: true });
      search(child);
      path.pop();
    }
  }

  search(root);
  return found;
}
