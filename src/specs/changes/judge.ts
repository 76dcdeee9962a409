import type { Change, Impact } from "./change.js";
import type { Difference } from "./difference.js";
import type { SchemaDifference } from "./schema/gap.js";

type Verdict = Pick<Change, "impact" | "notable">;

const BREAKING: Verdict = { impact: "breaking" };
const UNKNOWN: Verdict = { impact: "unknown" };
const SAFE: Verdict = { impact: "safe" };
const NOTABLE: Verdict = { impact: "safe", notable: true };
const BREAKING_AND_NOTABLE: Verdict = { impact: "breaking", notable: true };

export function judge(difference: Difference): Verdict {
  switch (difference.kind) {
    case "removed":
    case "endpoint-removed":
    case "modes-removed":
    case "access-required":
    case "output-schema-removed":
      return BREAKING;
    case "access-lost":
      return BREAKING_AND_NOTABLE;
    case "too-complex":
    case "input-schema-removed":
      return UNKNOWN;
    case "added":
    case "unusable-removed":
    case "unusable-endpoint-removed":
    case "output-schema-added":
    case "modes-added":
    case "unused-modes-removed":
    case "scheme-added":
      return SAFE;
    case "endpoint-added":
    case "endpoint-repaired":
    case "access-opened":
    case "access-added":
    case "scheme-removed":
      return NOTABLE;
    case "endpoint-changed":
      return difference.fields.some((field) => field === "url" || field === "tenant") ? BREAKING_AND_NOTABLE : BREAKING;
    case "detail":
      return difference.isDescription ? NOTABLE : SAFE;
    case "capability":
      return difference.on ? SAFE : BREAKING;
    case "extension":
      return difference.after === "required" ? BREAKING : SAFE;
    case "hint": {
      const { hint, after } = difference;
      const isWorse = hint === "destructive" ? after.destructive : hint !== "openWorld" && !after[hint];
      return isWorse ? BREAKING_AND_NOTABLE : NOTABLE;
    }
    case "task-support":
      return difference.after === "optional" ? SAFE : BREAKING;
    case "input-schema-added":
      // The older file did not say what the tool needs, so callers may have been sending it all along.
      return difference.demanding ? UNKNOWN : SAFE;
    case "schema":
      return difference.gap.kind === "note" && difference.gap.keyword === "description"
        ? NOTABLE
        : { impact: schemaImpact(difference) };
  }
}

/** Inputs may only widen, and outputs only narrow. */
function schemaImpact({ side, direction, gap }: SchemaDifference): Impact {
  if (gap.kind === "too-complex") return "unknown";
  if (gap.kind === "note" || direction === (side === "input" ? "wider" : "narrower")) return "safe";
  // Callers ignore output that they do not know.
  if (side === "output" && (gap.kind === "undeclared" || gap.kind === "closed")) return "safe";
  return gap.certain ? "breaking" : "unknown";
}
