import type { Fault } from "../faults.js";
import { describeValue, forExample, placeOf, standardOf } from "../naming.js";
import { nearest } from "../nearest.js";
import type { Problem, Rule } from "../rule.js";
import type { Subject } from "../subject.js";
import { capitalise, listOf } from "../words.js";

type Wording = Pick<Problem, "message" | "remedy" | "fix">;

export const invalidValue: Rule<Subject> = {
  id: "invalid-value",
  severity: "error",
  owner: "A2A, MCP",
  refusedByRegistry: true,
  why: "A required string or list may not be empty, and some fields take only certain values.",
  example: { of: "skill", bad: { tags: [] }, good: { tags: ["library"] } },
  check({ spec, faults }, report) {
    for (const fault of faults) {
      const wording = word(fault, standardOf(spec));
      if (!wording) continue;
      const { path } = fault;
      report({ ...wording, path, covers: [path], message: `${capitalise(placeOf(spec, path))} ${wording.message}` });
    }
  },
};

function word(fault: Fault, standard: string): Wording | undefined {
  const { kind, value, schema } = fault;
  if (kind === "choice") return wordChoice(fault, standard);
  if (kind !== "empty" && kind !== "pattern") return undefined;
  return {
    message: `is ${kind === "empty" ? "empty" : describeValue(value)}, which ${standard} does not allow.`,
    remedy: `${kind === "empty" ? "Fill it in" : "Change it"}${forExample(schema)}. ${schema.description}`,
  };
}

function wordChoice({ path, value, schema }: Fault, standard: string): Wording {
  const choices = schema.enum ?? [schema.const ?? ""];
  const allowed = listOf(
    choices.map((choice) => `"${choice}"`),
    "or",
  );
  const meant = typeof value === "string" ? nearest(value, choices) : undefined;
  return {
    message: `is ${describeValue(value)}, but ${standard} allows only ${allowed}.`,
    remedy: meant ? `Did you mean "${meant.name}"?` : `Write ${choices.length > 1 ? "one of them" : allowed}.`,
    fix: meant && {
      title: `Write "${meant.name}"`,
      safe: meant.sameLetters,
      edits: [{ op: "set", path, value: meant.name }],
    },
  };
}
