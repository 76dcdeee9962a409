import { isObject, type JsonValue } from "../../../json/value.js";
import type { Spec } from "../../spec.js";
import type { FieldSchema } from "../faults.js";
import { placeOf, standardOf } from "../naming.js";
import type { Rule } from "../rule.js";
import { booleanMeant } from "../stringly.js";
import type { Subject } from "../subject.js";
import { capitalise, quote } from "../words.js";

export function registryRefusesUnknownKeys({ spec, policy }: Subject): boolean {
  return spec.format === "a2a-1.0" && policy.profile === "google";
}

export const unknownKey: Rule<Subject> = {
  id: "unknown-key",
  severity: "warning",
  owner: "A2A, MCP, Agent Registry",
  refusedByRegistry: true,
  payloadOnly: true,
  why: "Clients ignore a key that the spec does not define. In a 1.0 card Agent Registry refuses it, so there it is an error.",
  example: { of: "skill", bad: { pricing: "free" }, good: {} },
  check(subject, report) {
    const { spec, faults } = subject;
    // A legacy card is told once to migrate, and the migration lists what has no home.
    if (spec.format === "a2a-legacy") return;
    const isRefused = registryRefusesUnknownKeys(subject);
    for (const { kind, path, value, schema } of faults) {
      if (kind !== "unknown") continue;
      const parent = path.slice(0, -1);
      const isUnsent = spec.kind === "tools" && spec.envelope === "list" && parent.length === 0;
      const harm = isRefused
        ? "Agent Registry refuses the card"
        : isUnsent
          ? "It is not registered"
          : "Clients ignore it";
      const home = homeOf(String(path.at(-1)), value, schema);
      report({
        path,
        onKey: true,
        severity: isRefused ? "error" : "warning",
        message: `${capitalise(placeOf(spec, parent))} has ${quote(String(path.at(-1)))}, which ${standardOf(spec)} does not define. ${harm}.`,
        remedy: home ? `Move it into "${home}".` : `Remove it, or move it into ${homeOfOwnData(spec)}.`,
      });
    }
  },
};

/** The object beside the key in which a field of that name and kind belongs. */
export function homeOf(key: string, value: JsonValue | undefined, { properties }: FieldSchema): string | undefined {
  return ["annotations", "capabilities"].find((home) => {
    const type = properties?.[home]?.properties?.[key]?.type;
    if (type === "array") return Array.isArray(value) && value.every(isObject);
    return type === "boolean" && booleanMeant(value) !== undefined;
  });
}

function homeOfOwnData(spec: Spec): string {
  return spec.kind === "card" ? 'the "params" of an entry in "capabilities.extensions"' : '"_meta"';
}
