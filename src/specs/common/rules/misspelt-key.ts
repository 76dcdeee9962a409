import type { Spec } from "../../spec.js";
import { placeOf, standardOf } from "../naming.js";
import type { Rule } from "../rule.js";
import type { Subject } from "../subject.js";
import { capitalise, quote } from "../words.js";
import { registryRefusesUnknownKeys } from "./unknown-key.js";

export const misspeltKey: Rule<Subject> = {
  id: "misspelt-key",
  severity: "warning",
  owner: "A2A, MCP",
  refusedByRegistry: true,
  why: "Clients ignore a key that they do not know, so its value is lost. It is an error when it hides a required field, when a card spells a field in snake_case, and in a 1.0 card, where Agent Registry refuses any unknown key.",
  example: { of: "card", bad: { default_input_modes: ["text/plain"] }, good: { defaultInputModes: ["text/plain"] } },
  check(subject, report) {
    const { spec, faults } = subject;
    const needsSchemes = faults.length > 0 && namesSchemes(spec);
    for (const fault of faults) {
      const { path, meant } = fault;
      if (!meant) continue;
      const required = fault.required || (meant.name === "securitySchemes" && needsSchemes);
      const key = String(path.at(-1));
      const parent = path.slice(0, -1);
      const isSnakeCase = spec.kind === "card" && meant.sameLetters && key.includes("_");
      const isRefused = registryRefusesUnknownKeys(subject);
      const harm = required
        ? `requires "${meant.name}"`
        : `has no such key, so ${isRefused ? "Agent Registry refuses the card" : "clients ignore it"}`;
      report({
        path,
        onKey: true,
        severity: required || isSnakeCase || isRefused ? "error" : "warning",
        // It speaks for the missing field, which quieting typos must not hide.
        locked: required,
        message: `${capitalise(placeOf(spec, parent))} has ${quote(key)}, but ${standardOf(spec)} ${harm}.`,
        remedy: `Did you mean "${meant.name}"?`,
        covers: [path, [...parent, meant.name]],
        fix: {
          title: `Rename it to "${meant.name}"`,
          // A hint that begins to count changes what gateways allow.
          safe: (required || meant.sameLetters) && !meant.name.endsWith("Hint"),
          edits: [{ op: "rename", path, to: meant.name }],
        },
      });
    }
  },
};

/** A requirement that names a scheme makes "securitySchemes" a required field. */
function namesSchemes(spec: Spec): boolean {
  if (spec.kind !== "card") return false;
  const requirements = [spec, ...spec.skills].flatMap((owner) => owner.requirements);
  return requirements.some(({ path, schemes }) => path[0] !== "authentication" && schemes.length > 0);
}
