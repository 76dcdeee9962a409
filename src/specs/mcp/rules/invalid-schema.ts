import type { ErrorObject } from "ajv";
import type { JsonEdit } from "../../../json/edit-types.js";
import { asObject, type JsonValue } from "../../../json/value.js";
import { describeType, describeValue } from "../../common/naming.js";
import { nearest } from "../../common/nearest.js";
import type { Fix, Problem } from "../../common/rule.js";
import { booleanMeant } from "../../common/stringly.js";
import { TYPES } from "../dialect.js";
import { pathOf, type SchemaNode, withKeyword } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

type Advice = Pick<Problem, "remedy" | "fix"> & { expected: string };

const OTHER_TYPE_NAMES = new Map(
  Object.entries({ str: "string", int: "integer", float: "number", bool: "boolean", dict: "object", list: "array" }),
);

export const invalidSchema: ToolRule = {
  id: "invalid-schema",
  severity: "error",
  owner: "MCP",
  why: "A tool's schemas must be valid in their dialect, which is JSON Schema 2020-12 unless `$schema` says otherwise. Model providers refuse every request while one is not.",
  example: {
    of: "parameters",
    bad: { copies: { type: "integer", minimum: 0, exclusiveMinimum: true } },
    good: { copies: { type: "integer", minimum: 1 } },
  },
  check({ schemas }, report) {
    for (const [keyword, nodes] of schemas.byKeyword) {
      for (const node of nodes) {
        const validate = node.root.dialect?.keywords.get(keyword);
        const value = node.schema[keyword] ?? null;
        if (!validate || validate(value)) continue;
        const { expected, ...advice } = advise(node, keyword, value, validate.errors?.[0]);
        const path = pathOf(node, keyword);
        const message = `${schemaLabel(node)} has ${describeValue(value)} as its "${keyword}", but JSON Schema ${node.root.dialect?.name} requires ${expected}. Clients drop the tool, or all of them.`;
        report({ path, covers: [path], message, ...advice });
      }
    }
    for (const node of schemas.others) {
      if (typeof node.schema === "boolean" || !node.root.dialect) continue;
      const place = node.keyword === "properties" ? "its schema" : `a schema in "${node.keyword}"`;
      report({
        path: pathOf(node),
        message: `${schemaLabel(node)} has ${describeValue(node.schema)} as ${place}, but JSON Schema requires an object. Clients drop the tool, or all of them.`,
        remedy:
          node.step === "required" && Array.isArray(node.schema)
            ? 'Move "required" out of "properties", to stand beside it.'
            : 'Write a schema, such as { "type": "string" }.',
      });
    }
    // 2020-12 leaves "items" to the subschema check, and the walk takes a list there for a tuple.
    for (const node of withKeyword(schemas, "items")) {
      if (node.root.dialect?.name !== "2020-12" || !Array.isArray(node.schema.items)) continue;
      const path = pathOf(node, "items");
      report({
        path,
        covers: [path],
        message: `${schemaLabel(node)} has a list as its "items", but JSON Schema 2020-12 requires one schema. Clients drop the tool, or all of them.`,
        remedy: 'Give one schema for all items, and put those of a tuple in "prefixItems".',
      });
    }
  },
};

function advise(node: SchemaNode, keyword: string, value: JsonValue, error: ErrorObject | undefined): Advice {
  const path = pathOf(node, keyword);
  const remove: JsonEdit = { op: "remove", path };
  if (keyword === "type") return adviseOnType(node, value);
  if (keyword === "required" && typeof value === "boolean") {
    return {
      expected: "a list of names",
      remedy: 'Remove it, and name the parameter in its object\'s "required" list.',
    };
  }
  const expected = expectation(error);
  if (value === null) return { expected, ...mend("Leave the keyword out", true, remove) };
  if (keyword.startsWith("exclusive") && typeof value === "boolean") {
    const bound = keyword.replace("exclusiveM", "m");
    if (!value) return { expected, ...mend("Leave the keyword out", true, remove) };
    const limit = node.schema[bound];
    const title = `Write the bound itself in "${keyword}", in place of "${bound}"`;
    if (typeof limit !== "number") return { expected, remedy: `${title}.` };
    return {
      expected,
      ...mend(title, true, { op: "set", path, value: limit }, { op: "remove", path: pathOf(node, bound) }),
    };
  }
  const meant = error?.params.type === "boolean" && !error.instancePath ? booleanMeant(value) : undefined;
  if (meant !== undefined) return { expected, ...mend(`Write ${meant}`, true, { op: "set", path, value: meant }) };
  return { expected, remedy: `Write ${expected}, or leave the keyword out.` };
}

function adviseOnType(node: SchemaNode, value: JsonValue): Advice {
  const expected = `one of ${TYPES.join(", ")}, or a list of distinct ones`;
  const word = typeof value === "string" ? value.toLowerCase() : "";
  const meant = OTHER_TYPE_NAMES.get(word) ?? nearest(word, TYPES)?.name;
  if (!meant) return { expected, remedy: 'Write one of them, or leave "type" out to allow any value.' };
  return {
    expected,
    ...mend(`Write "${meant}"`, word === meant, { op: "set", path: pathOf(node, "type"), value: meant }),
  };
}

function mend(title: string, safe: boolean, ...edits: JsonEdit[]): { remedy: string; fix: Fix } {
  return { remedy: `${title}.`, fix: { title, safe, edits } };
}

function expectation(error: ErrorObject | undefined): string {
  const { type, limit, comparison } = asObject(error?.params);
  if (error?.instancePath) return type === "string" ? "only strings in it" : "other contents";
  if (typeof type === "string") return describeType({ type });
  if (comparison !== undefined) return `a number ${comparison === ">" ? "above" : "of at least"} ${limit}`;
  if (error?.keyword === "uniqueItems") return "each name only once";
  return error?.keyword === "minItems" ? "at least one item" : "another form";
}
