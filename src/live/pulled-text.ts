import { asObject, type JsonValue } from "../json/value.js";
import { fillText, placeholdersIn } from "../specs/common/placeholders.js";
import type { Subject } from "../specs/common/subject.js";
import { hideValues } from "../specs/common/values.js";
import type { Spec } from "../specs/spec.js";
import { stableText } from "./stable-text.js";

/** What to save of a served spec. From the file that it replaces, it keeps the placeholders and the editor's "$schema". */
export function pulledText(served: Spec, old?: Subject): string {
  // Any edit could void a signature.
  if (!old || (served.kind === "card" && served.signed)) return stableText(served.json);
  const { vars } = old.policy;
  // By key and not by path, since tools and interfaces move. The key keeps a version from claiming an equal protocolVersion.
  const unchanged = new Map(old.filled.map(({ path, text, written }) => [`${path.at(-1)} ${text}`, written]));
  const used = new Set(
    old.filled.flatMap(({ path, written }) => placeholdersIn(written).map((name) => `${path.at(-1)} ${name}`)),
  );
  const restore = (key: string, value: JsonValue): JsonValue => {
    if (typeof value !== "string") return value;
    const written =
      unchanged.get(`${key} ${value}`) ??
      hideValues(value, new Map([...vars].filter(([name]) => used.has(`${key} ${name}`))));
    return fillText(written, vars) === value ? written : value;
  };
  const { $schema } = asObject(old.document.value);
  return stableText(JSON.parse(JSON.stringify({ $schema, ...asObject(served.json) }, restore)));
}

/** The variables that the old file named and the new text does not. */
export function lostPlaceholders(text: string, old?: Subject): string[] {
  const kept = new Set(placeholdersIn(text));
  return [...new Set(old?.filled.flatMap(({ written }) => placeholdersIn(written)))].filter((name) => !kept.has(name));
}
