import { object, parsed } from "./support.js";

// Few keys, numbers and strings, so that schemas overlap and values land on their edges.
const KEYS = ["a", "b", "c"];
const NUMBERS = [-1, 0, 0.5, 1, 1.5, 2, 3, 4];
const STRINGS = ["", "a", "b", "ab", "abc", "😀", "2020-01-01"];
const SCALARS = [...NUMBERS, ...STRINGS, true, false, null];
const LITERALS = [...SCALARS, [], [1], ["a", "a"], {}];
const TYPES = ["string", "number", "integer", "boolean", "null", "object", "array"];
const DEFINITIONS = ["x", "y"];

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

export const targetOf = (node, root) => node.$ref && root.$defs[node.$ref.split("/").at(-1)];
export const itemSchemas = (parts, index) => parts.map((part) => part.prefixItems?.[index] ?? part.items);
export const propertySchemas = (parts, key) => parts.map((part) => part.properties?.[key] ?? part.additionalProperties);

/** By name, or as one of the keys of a map. */
export const declares = (parts, key) =>
  parts.some(
    (part) =>
      part.properties?.[key] !== undefined ||
      part.required?.includes(key) ||
      (isObject(part.additionalProperties) &&
        Object.keys(part.additionalProperties).length > 0 &&
        !part.patternProperties),
  );

/** Makes schemas, edits to them and values for them, all from one source of integers. */
export function generator(below: (bound: number) => number) {
  const pick = (items) => items[below(items.length)];
  const some = (items, most) => [...new Set(Array.from({ length: 1 + below(most) }, () => pick(items)))];
  const several = (make) => Array.from({ length: 2 + below(2) }, make);
  const reference = () => ({ $ref: `#/$defs/${pick(DEFINITIONS)}` });
  // A reference only ever stands below a property or an item: ajv never returns from a cycle that stays in place.
  const member = (depth) => (below(5) === 0 ? reference() : below(20) === 0 ? below(2) === 0 : schema(depth - 1));
  const properties = (depth) => Object.fromEntries(some(KEYS, 3).map((key) => [key, member(depth)]));

  const keywords = {
    type: () => (below(2) ? pick(TYPES) : some(TYPES, 3)),
    enum: () => some(LITERALS, 5),
    const: () => pick(LITERALS),
    minimum: () => pick(NUMBERS),
    maximum: () => pick(NUMBERS),
    exclusiveMinimum: () => pick(NUMBERS),
    exclusiveMaximum: () => pick(NUMBERS),
    multipleOf: () => pick([0.5, 1, 2, 4]),
    minLength: () => below(3),
    maxLength: () => below(3),
    pattern: () => pick(["^a", "b$", ".*"]),
    format: () => "date",
    items: member,
    prefixItems: (depth) => Array.from({ length: 1 + below(2) }, () => member(depth)),
    minItems: () => below(3),
    maxItems: () => below(3),
    uniqueItems: () => below(2) === 0,
    contains: member,
    unevaluatedItems: () => false,
    properties,
    required: () => some(KEYS, 2),
    additionalProperties: (depth) => (below(2) ? false : member(depth)),
    minProperties: () => below(3),
    maxProperties: () => below(3),
    patternProperties: (depth) => ({ "^a": member(depth) }),
    dependentRequired: () => ({ [pick(KEYS)]: [pick(KEYS)] }),
    unevaluatedProperties: () => false,
    anyOf: (depth) => several(() => schema(depth - 1)),
    oneOf: (depth) => several(() => schema(depth - 1)),
    allOf: (depth) => several(() => schema(depth - 1)),
    not: (depth) => schema(depth - 1),
    if: (depth) => schema(depth - 1),
    else: (depth) => schema(depth - 1),
    description: () => pick(STRINGS),
  };
  const kinds = [
    [{ type: "string" }, ["minLength", "maxLength", "pattern", "format", "enum"]],
    [{ type: "integer" }, ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"]],
    [{ type: "number" }, ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "enum"]],
    [{}, ["type", "enum", "const"]],
    [{ type: "array" }, ["items", "prefixItems", "minItems", "maxItems", "uniqueItems"]],
    [{ type: "object" }, ["properties", "required", "additionalProperties"]],
    [{}, ["anyOf", "oneOf", "allOf"]],
    [{}, Object.keys(keywords)],
  ] as const;

  function record(depth, tag?) {
    const members = { ...properties(depth), ...(tag && { a: { const: tag } }) };
    const more = { required: some(Object.keys(members), 3), additionalProperties: false };
    return object(members, Object.fromEntries(Object.entries(more).filter(() => below(3) > 0)));
  }

  function schema(depth) {
    if (depth > 0 && below(4) === 0) return record(depth);
    if (depth > 0 && below(6) === 0) {
      return {
        [pick(["anyOf", "oneOf"])]: several(() => record(depth, below(2) ? pick(["a", "b", "ab"]) : undefined)),
      };
    }
    const [start, names] = pick(depth > 0 ? kinds : kinds.slice(0, 4));
    return { ...start, ...Object.fromEntries(some(names, 2).map((name) => [name, keywords[name](depth)])) };
  }

  function subschemas(node) {
    if (!isObject(node)) return [];
    const children = Object.entries(node).flatMap(([name, value]) => {
      if (["properties", "patternProperties", "$defs"].includes(name)) return Object.values(value);
      return ["const", "enum", "dependentRequired"].includes(name) ? [] : value;
    });
    return [node, ...children.flatMap(subschemas)];
  }

  function edit(node) {
    const present = Object.keys(node).filter((name) => name in keywords);
    const name = present.length > 0 && below(4) > 0 ? pick(present) : pick(Object.keys(keywords));
    const [old, fresh] = [node[name], keywords[name](1)];
    const move = below(5);
    if (old === undefined || move === 0) node[name] = fresh;
    else if (move === 1) delete node[name];
    else if (name === "anyOf" && move === 2) Object.assign(node, { anyOf: undefined, oneOf: old });
    else if (name === "oneOf" && move === 2) Object.assign(node, { oneOf: undefined, anyOf: old });
    else if (name === "properties") {
      node[name] = move === 2 ? Object.fromEntries(Object.entries(old).slice(1)) : { ...fresh, ...old };
    } else if (Array.isArray(old) && name !== "const") {
      node[name] = move === 3 && old.length > 1 ? old.slice(1) : [...new Set([...old, [fresh].flat()[0]])];
    } else node[name] = fresh;
  }

  /** A value that is likely to suit the schema. An object has only keys that the branches it follows declare. */
  function value(nodes, root, depth) {
    const parts = [];
    const gather = (node) => {
      if (!isObject(node)) return;
      parts.push(node);
      for (const next of [
        targetOf(node, root),
        ...(node.allOf ?? []),
        pick(node.anyOf ?? [0]),
        pick(node.oneOf ?? [0]),
      ])
        gather(next);
    };
    nodes.forEach(gather);
    const listed = parts.flatMap((part) => part.enum ?? ("const" in part ? [part.const] : []));
    if (listed.length > 0) return pick(listed);
    const named = parts.flatMap((part) => part.type ?? []);
    const type = pick(named.length > 0 ? named : TYPES);
    if (type === "array") {
      return Array.from({ length: depth > 0 ? below(4) : 0 }, (_, index) =>
        value(itemSchemas(parts, index), root, depth - 1),
      );
    }
    if (type !== "object") return pick({ string: STRINGS, boolean: [true, false], null: [null] }[type] ?? NUMBERS);
    const isRequired = (key) => parts.some((part) => part.required?.includes(key));
    const keys = KEYS.filter((key) => depth > 0 && (isRequired(key) || (declares(parts, key) && below(2))));
    return Object.fromEntries(keys.map((key) => [key, value(propertySchemas(parts, key), root, depth - 1)]));
  }

  return {
    root() {
      const $defs = Object.fromEntries(DEFINITIONS.map((name) => [name, schema(1 + below(2))]));
      return parsed({ ...object({ a: member(3), b: reference() }), ...(below(3) ? {} : record(2)), $defs });
    },
    edited(root) {
      let copy = parsed(root);
      for (let edits = 1 + below(2); edits > 0; edits--) {
        edit(pick(subschemas(copy)));
        copy = parsed({ ...copy, type: "object" });
      }
      return copy;
    },
    value: (root) => value([root], root, 4),
  };
}
