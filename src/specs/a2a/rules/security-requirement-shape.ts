import type { JsonEdit } from "../../../json/edit-types.js";
import { asArray, isObject, type JsonObject, type JsonPath, type JsonValue } from "../../../json/value.js";
import { placeOf, showJson, standardOf } from "../../common/naming.js";
import type { Problem } from "../../common/rule.js";
import { capitalise } from "../../common/words.js";
import type { Card } from "../card.js";
import type { CardRule } from "../card-rule.js";
import { readWholeRequirement, requirementsKeys } from "../security.js";

export const securityRequirementShape: CardRule = {
  id: "security-requirement-shape",
  severity: "error",
  owner: "A2A",
  refusedByRegistry: true,
  payloadOnly: true,
  why: 'A2A 1.0 renamed `security` to `securityRequirements` and changed its shape. The official JavaScript SDK reads the old form as "no authentication needed", without a word.',
  example: {
    of: "card",
    bad: { security: [{ staff: [] }] },
    good: { securityRequirements: [{ schemes: { staff: { list: [] } } }] },
  },
  check({ spec: card, policy }, report) {
    const isNew = card.format === "a2a-1.0";
    const [key, otherKey] = requirementsKeys(card.format);
    for (const { json, path } of [{ json: card.json, path: [] }, ...card.skills]) {
      if (json[otherKey] !== undefined) {
        const severity = isNew && policy.profile === "google" ? "error" : "warning";
        report({ ...wrongKey(card, json, path, key, otherKey), severity });
      }
      for (const [index, requirement] of asArray(json[key]).entries()) {
        const value = isInShape(requirement, isNew) ? undefined : reshaped(requirement, isNew);
        if (!value) continue;
        const at = [...path, key, index];
        report({
          path: at,
          covers: [at],
          message: `A security requirement of ${placeOf(card, path)} is not in the shape of ${standardOf(card)}, so clients refuse it or read it as "no authentication needed".`,
          remedy: `Write ${showJson(value)}.`,
          fix: { title: "Reshape the requirement", safe: true, edits: [{ op: "set", path: at, value }] },
        });
      }
    }
  },
};

function wrongKey(card: Card, owner: JsonObject, ownerPath: JsonPath, key: string, otherKey: string): Problem {
  const path = [...ownerPath, otherKey];
  const opening = `${capitalise(placeOf(card, ownerPath))} has "${otherKey}", which ${standardOf(card)} calls "${key}"`;
  if (owner[key] !== undefined) {
    const remedy = `Remove "${otherKey}" once "${key}" says the same, or run "specgate migrate" on this file.`;
    return { path, onKey: true, covers: [path], message: `${opening}, and it has that too.`, remedy };
  }
  const values = asArray(owner[otherKey]).map((item) => reshaped(item, card.format === "a2a-1.0"));
  const isClear = Array.isArray(owner[otherKey]) && values.every((value) => value !== undefined);
  const edits: JsonEdit[] = [
    { op: "rename", path, to: key },
    ...values.map((value = {}, index): JsonEdit => ({ op: "set", path: [...path, index], value })),
  ];
  return {
    path,
    onKey: true,
    covers: [path, [...ownerPath, key]],
    message: `${opening}. Clients ignore it, and take it that no authentication is needed.`,
    remedy: isClear ? `Write "${key}": ${showJson(values as JsonObject[])}.` : 'Run "specgate migrate" on this file.',
    fix: isClear ? { title: `Turn it into "${key}"`, safe: true, edits } : undefined,
  };
}

function isInShape(requirement: JsonValue, isNew: boolean): boolean {
  if (!isObject(requirement) || Object.keys(requirement).length === 0) return true;
  if (!isNew) return !isObject(requirement.schemes);
  return isObject(requirement.schemes) && Object.values(requirement.schemes).every(isObject);
}

/** The requirement in the shape of one version, or undefined when its meaning is not plain. */
function reshaped(requirement: JsonValue, isNew: boolean): JsonObject | undefined {
  const entries = readWholeRequirement(requirement);
  if (!entries?.every(([, list]) => Array.isArray(list))) return undefined;
  const named = Object.fromEntries(entries.map(([name, list]) => [name, isNew ? { list } : list]));
  return isNew ? { schemes: named } : named;
}
