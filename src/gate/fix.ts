import { applyFixes } from "../json/edit/editor.js";
import { toPointer } from "../json/pointer.js";
import type { Policy } from "../specs/common/policy.js";
import type { SpecFile } from "../specs/common/subject.js";
import { type Inspection, inspect } from "./inspect.js";
import { hasProblems } from "./report.js";

/** A fix that was made. It keeps little of its finding, since a hostile file has a hundred thousand with deep paths. */
interface Mend {
  rule: string;
  title?: string;
  pointer: string;
}

export interface Fixed {
  text: string;
  applied: Mend[];
  /** What the fixed text still earns. */
  inspection: Inspection;
  /** Why nothing was changed although there are fixes. */
  refusal?: string;
}

/** Each round reads the whole file, so it takes on far more findings than a report lists. It may bring others to light. */
const FINDINGS_PER_RULE = 2000;
const MAX_ROUNDS = 100;
/** Enough to name any field of a card. */
const SHOWN_STEPS = 8;

/** Applies fixes until none is left, so that a second run has nothing to do. */
export function fixContent(file: SpecFile, original: string, policy: Policy, unsafe: boolean): Fixed {
  const look = (text: string): Inspection =>
    inspect(file, Buffer.from(text), { ...policy, findingsPerRule: FINDINGS_PER_RULE });
  let inspection = look(original);
  const applied: Mend[] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const { findings } = inspection.report;
    const fixable = findings.filter(({ fix }) => fix && (fix.safe || unsafe));
    if (fixable.length === 0) break;
    const edits = fixable.map(({ fix }) => fix?.edits ?? []);
    const result = applyFixes(inspection.report.text(), edits);
    if (result.applied.length === 0) break;
    for (const { rule, fix, path } of result.applied.flatMap((index) => fixable[index] ?? [])) {
      applied.push({ rule, title: fix?.title, pointer: toPointer(path.slice(0, SHOWN_STEPS)) });
    }
    inspection = look(result.text);
  }
  const { written, report } = inspection;
  const isSigned = written?.kind === "card" && written.signed && hasProblems(report);
  const refusal = isSigned
    ? "The card is signed, and a fix would void its signature. Mend it by hand, then sign it again."
    : undefined;
  return { text: report.text(), applied, inspection, refusal };
}
