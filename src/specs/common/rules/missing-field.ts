import { describeType, forExample, placeOf, standardOf } from "../naming.js";
import type { Rule } from "../rule.js";
import type { Subject } from "../subject.js";
import { capitalise } from "../words.js";

export const missingField: Rule<Subject> = {
  id: "missing-field",
  severity: "error",
  owner: "A2A, MCP",
  refusedByRegistry: true,
  why: "Registries and SDKs refuse a card or a tool that lacks a required field. Most MCP clients then drop every tool of the server.",
  example: { of: "skill", bad: {}, good: { tags: ["library", "search"] } },
  check({ spec, faults }, report) {
    for (const { kind, path, schema } of faults) {
      if (kind !== "missing") continue;
      const key = path.at(-1);
      const parent = path.slice(0, -1);
      const value = forExample(schema) || (schema.type ? `, ${describeType(schema)}` : "");
      report({
        path: parent,
        about: path,
        covers: [path],
        message: `${capitalise(placeOf(spec, parent))} has no "${key}", which ${standardOf(spec)} requires.`,
        remedy: `Add "${key}"${value}. ${schema.description ?? ""}`.trim(),
        fix:
          schema.const === undefined
            ? undefined
            : { title: `Add "${key}"`, safe: true, edits: [{ op: "set", path, value: schema.const }] },
      });
    }
  },
};
