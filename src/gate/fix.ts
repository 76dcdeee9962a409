import { applyFixes } from "../json/edit/editor.js";
import type { Finding } from "../specs/common/finding.js";
import type { Policy } from "../specs/common/policy.js";
import type { SpecFile } from "../specs/common/subject.js";
import { type Inspection, inspect } from "./inspect.js";

export interface Fixed {
  text: string;
  applied: Finding[];
  /** What the fixed text still earns. */
  inspection: Inspection;
  /** Why nothing was changed although there are fixes. */
  refusal?: string;
}

/** A round mends at most 200 findings of a rule, and may bring others to light. */
const MAX_ROUNDS = 1000;

/** Applies fixes until none is left, so that a second run has nothing to do. */
export function fixContent(file: SpecFile, original: string, policy: Policy, unsafe: boolean): Fixed {
  let inspection = inspect(file, Buffer.from(original), policy);
  const applied: Finding[] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const { findings } = inspection.report;
    const fixable = findings.filter(({ fix }) => fix && (fix.safe || unsafe));
    if (fixable.length === 0) break;
    const edits = fixable.map(({ fix }) => fix?.edits ?? []);
    const result = applyFixes(inspection.report.text(), edits);
    if (result.applied.length === 0) break;
    applied.push(...result.applied.flatMap((index) => fixable[index] ?? []));
    inspection = inspect(file, Buffer.from(result.text), policy);
  }
  const { written, report } = inspection;
  const isSigned =
    written?.kind === "card" && written.signed && report.findings.some(({ severity }) => severity !== "notice");
  const refusal = isSigned
    ? "The card is signed, and a fix would void its signature. Mend it by hand, then sign it again."
    : undefined;
  return { text: report.text(), applied, inspection, refusal };
}
