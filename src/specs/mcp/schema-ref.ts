import { fromPointer } from "../../json/pointer.js";
import { type JsonPath, type JsonValue, type Located, valueAt } from "../../json/value.js";

/** Follows a reference of the form "#" or "#/$defs/name" inside `root`. Any other form gives undefined. */
export function followPointer(ref: string, root: JsonValue): Located<JsonValue> | undefined {
  if (ref !== "#" && !ref.startsWith("#/")) return undefined;
  let path: JsonPath;
  try {
    path = fromPointer(decodeURIComponent(ref.slice(1)), root);
  } catch {
    return undefined;
  }
  const value = valueAt(root, path);
  return value === undefined ? undefined : { value, path };
}
