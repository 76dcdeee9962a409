import type { JsonValue } from "../../../json/value.js";
import type { Fault, FieldSchema } from "../faults.js";
import { describeType, describeValue, forExample, placeOf, showJson, standardOf } from "../naming.js";
import type { Fix, Rule } from "../rule.js";
import { booleanMeant } from "../stringly.js";
import type { Subject } from "../subject.js";
import { capitalise } from "../words.js";

export const wrongType: Rule<Subject> = {
  id: "wrong-type",
  severity: "error",
  owner: "A2A, MCP",
  refusedByRegistry: true,
  why: 'Typed SDKs refuse the whole file for one mistyped value. The usual ones are "True" in quotes, and null for a field that should be left out.',
  example: { of: "card", bad: { capabilities: { streaming: "True" } }, good: { capabilities: { streaming: true } } },
  check({ spec, faults }, report) {
    for (const fault of faults) {
      if (fault.kind !== "type") continue;
      const { path, value, schema } = fault;
      const fix = fixFor(fault);
      report({
        path,
        covers: [path],
        message: `${capitalise(placeOf(spec, path))} is ${describeValue(value)}, but ${standardOf(spec)} requires ${describeType(schema)}.`,
        remedy: fix ? `${fix.title}.` : `Write ${describeType(schema)}${forExample(schema)}.`,
        fix,
      });
    }
  },
};

function fixFor({ path, value, schema, required }: Fault): Fix | undefined {
  if (value === null && !required) return { title: "Leave the field out", safe: true, edits: [{ op: "remove", path }] };
  const meant = intendedValue(value, schema);
  if (meant === undefined) return undefined;
  // "a, b" may be one tag or two.
  const safe = !String(value).includes(",");
  return { title: `Write ${showJson(meant)}`, safe, edits: [{ op: "set", path, value: meant }] };
}

function intendedValue(value: JsonValue | undefined, { type, items }: FieldSchema): JsonValue | undefined {
  if (type === "boolean") return booleanMeant(value);
  return items?.type === "string" && typeof value === "string" && value !== "" ? [value] : undefined;
}
