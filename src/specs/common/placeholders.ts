import { findStrings } from "../../json/strings.js";
import { type JsonObject, type JsonPath, type JsonValue, valueAt } from "../../json/value.js";

const PLACEHOLDER = /\$\{([A-Za-z_]\w{0,99})\}/g;

export interface FilledString {
  path: JsonPath;
  written: string;
  text: string;
}

export function placeholdersIn(text: string): string[] {
  return text.includes("${") ? Array.from(text.matchAll(PLACEHOLDER), ([, name]) => name ?? "") : [];
}

/** An empty value fills nothing: it is what a missing secret, or any secret on a fork, looks like. */
export function fillText(text: string, vars: ReadonlyMap<string, string>): string {
  return vars.size === 0 ? text : text.replace(PLACEHOLDER, (placeholder, name) => vars.get(name) || placeholder);
}

export function fillJson(
  json: JsonValue,
  vars: ReadonlyMap<string, string>,
): { json: JsonValue; filled: FilledString[] } {
  const filled = (vars.size === 0 ? [] : findStrings(json, (text) => fillText(text, vars) !== text))
    .filter(({ isKey }) => !isKey)
    .map(({ path, text }) => ({ path, written: text, text: fillText(text, vars) }));
  if (filled.length === 0) return { json, filled };
  const copy = structuredClone(json);
  for (const { path, text } of filled) (valueAt(copy, path.slice(0, -1)) as JsonObject)[String(path.at(-1))] = text;
  return { json: copy, filled };
}
