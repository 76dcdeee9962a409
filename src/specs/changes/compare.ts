import type { Spec } from "../spec.js";
import { cardDifferences } from "./card/differences.js";
import { type Change, IMPACTS } from "./change.js";
import { judge } from "./judge.js";
import { toolDifferences } from "./tools.js";
import { describe, nameOwner, rewriteOf } from "./wording.js";

/** What a new version of a spec does to callers, breaking changes first. Undefined is a file that is not there. */
export function compareSpecs(before: Spec | undefined, after: Spec | undefined): Change[] {
  // A file that changes kind loses all of one kind and gains all of the other.
  const found = [
    ...cardDifferences(before?.kind === "card" ? before : undefined, after?.kind === "card" ? after : undefined),
    ...toolDifferences(before?.kind === "tools" ? before : undefined, after?.kind === "tools" ? after : undefined),
  ];
  const changes = found.flatMap(({ owner, subject, list }) => {
    if (list.length === 0) return [];
    const name = nameOwner(owner, subject?.name);
    return list.map((difference): Change => {
      const rewrite = rewriteOf(difference);
      const { path } = difference;
      const message = describe(difference, name);
      return { ...judge(difference), message, path, ...(subject && { subject }), ...(rewrite && { rewrite }) };
    });
  });
  return changes.sort((a, b) => rank(a) - rank(b));
}

function rank({ impact, notable }: Change): number {
  return 2 * IMPACTS.indexOf(impact) + (notable ? 0 : 1);
}
