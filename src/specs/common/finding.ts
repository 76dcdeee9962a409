import { createHash } from "node:crypto";
import type { TextRange } from "../../json/edit-types.js";
import type { JsonPath } from "../../json/value.js";
import type { Fix, Severity } from "./rule.js";

/** A problem, with the severity that the user's settings give it. */
export interface Finding {
  rule: string;
  severity: Severity;
  message: string;
  remedy: string;
  path: JsonPath;
  onKey?: boolean;
  range?: TextRange;
  fix?: Fix;
  /** The skill's id or the tool's name. */
  owner?: string;
  /** The field at fault, from its skill or tool on. */
  field: JsonPath;
}

/**
 * Names each finding of a file by its rule, its skill or tool and its field. No line or array index goes in, so the
 * name lasts while the file changes around it. Findings that share all of this are numbered.
 */
export function fingerprints(fileName: string, findings: readonly Finding[]): Map<Finding, string> {
  const seen = new Map<string, number>();
  const named = findings.map((finding): [Finding, string] => {
    const { rule, owner, field } = finding;
    const identity = JSON.stringify([fileName, rule, owner, field.filter((step) => typeof step === "string")]);
    const ordinal = seen.get(identity) ?? 0;
    seen.set(identity, ordinal + 1);
    return [finding, createHash("sha256").update(`${identity}${ordinal}`).digest("hex").slice(0, 16)];
  });
  return new Map(named);
}
