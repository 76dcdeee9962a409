import { toPointer } from "../json/pointer.js";
import { type JsonObject, type JsonPath, type JsonValue, valueAt } from "../json/value.js";
import type { Finding } from "./common/finding.js";
import { misspeltKey } from "./common/rules/misspelt-key.js";

/** No key of a card or a tool list lies deeper. */
const DEEPEST_KEY = 8;

/**
 * The errors in the values of misspelt keys, found by judging the document as it was meant. Without them, mending the
 * spelling would only bring the next error to light.
 */
export function errorsBehindMisspellings(
  json: JsonValue,
  findings: readonly Finding[],
  judgeAgain: (json: JsonValue) => Finding[],
): Finding[] {
  const renames = findings
    .filter(({ rule, severity }) => rule === misspeltKey.id && severity === "error")
    .flatMap(({ fix }) => fix?.edits.filter((edit) => edit.op === "rename") ?? [])
    .map(({ path, to }): { written: JsonPath; meant: JsonPath } => ({ written: path, meant: path.with(-1, to) }));
  if (renames.length === 0) return [];
  const copy = structuredClone(json);
  for (const { written, meant } of renames) {
    const parent = valueAt(copy, written.slice(0, -1)) as JsonObject;
    parent[String(meant.at(-1))] = valueAt(json, written) ?? null;
    delete parent[String(written.at(-1))];
  }
  const byMeant = new Map(renames.map((rename) => [toPointer(rename.meant), rename]));
  const identity = ({ rule, path }: Finding): string => `${rule} ${toPointer(path)}`;
  const told = new Set(findings.map(identity));
  return judgeAgain(copy)
    .filter(({ severity }) => severity === "error")
    .flatMap((finding) => {
      const rename = finding.path
        .slice(0, DEEPEST_KEY)
        .map((_, depth) => byMeant.get(toPointer(finding.path.slice(0, depth + 1))))
        .find(Boolean);
      return rename
        ? { ...finding, path: [...rename.written, ...finding.path.slice(rename.meant.length)], fix: undefined }
        : [];
    })
    .filter((finding) => !told.has(identity(finding)));
}
