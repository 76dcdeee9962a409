import { asObject, type JsonValue } from "../json/value.js";
import type { Subject } from "../specs/common/subject.js";
import type { Spec } from "../specs/spec.js";
import { stableText } from "./stable-text.js";

/** What to save of a served spec. From the file that it replaces, it keeps the placeholders and the editor's "$schema". */
export function pulledText(served: Spec, old?: Subject): string {
  // Any edit could void a signature.
  if (!old || (served.kind === "card" && served.signed)) return stableText(served.json);
  // By key and not by path, since tools and interfaces move. The key keeps a version from claiming an equal protocolVersion.
  const placeholders = new Map(old.filled.map(({ path, text, written }) => [`${path.at(-1)} ${text}`, written]));
  const restore = (key: string, value: JsonValue): JsonValue =>
    typeof value === "string" ? (placeholders.get(`${key} ${value}`) ?? value) : value;
  const { $schema } = asObject(old.document.value);
  return stableText(JSON.parse(JSON.stringify({ $schema, ...asObject(served.json) }, restore)));
}
