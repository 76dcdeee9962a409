import { describe, expect, test } from "vitest";
import { compareSchemas, object, reversed, verdicts } from "./support.js";

const string = { type: "string" };
const number = { type: "number" };
const integer = { type: "integer" };
const nothing = { type: "null" };
const array = (items, more = {}) => ({ type: "array", items, ...more });
const ref = (name) => ({ $ref: `#/$defs/${name}` });
const closed = (properties, required = Object.keys(properties)) =>
  object(properties, { required, additionalProperties: false });
const pet = (kind, more = {}) => closed({ kind: { const: kind }, ...more }, ["kind"]);

/** Compares two schemas of the value "x", as given and in reverse order. Messages lose the words that all share. */
function ofValue(side, before, after) {
  const [changes, again] = [(schema) => schema, reversed].map((order) =>
    verdicts(compareSchemas(side, order(object({ x: before })), object({ x: after }))),
  );
  expect(again).toEqual(changes);
  return changes.map((verdict) => verdict.replace(/(Parameter|Output) "x" of tool "t" /, ""));
}

// biome-ignore format: one row to a line
describe("a parameter", () => {
  test.each([
    ["type replaced", string, integer, ["breaking: changed from a string to an integer."]],
    ["number to integer", number, integer, ["breaking: changed from a number to an integer."]],
    ["integer to number", integer, number, ["safe: changed from an integer to a number."]],
    ["typed at last", {}, string, ["breaking: changed from any value to a string."]],
    ["forbidden", string, false, ["breaking: changed from a string to no value at all."]],
    ["null dropped", { anyOf: [string, nothing] }, string, ["breaking: changed from a string or null to a string."]],
    ["null allowed", string, { ...string, nullable: true }, ["safe: changed from a string to a string or null."]],
    ["null respelt", { type: ["string", "null"] }, { oneOf: [nothing, string] }, []],
    ["optional as Zod writes it", { anyOf: [{ not: {} }, string] }, string, []],
    ["values swapped", { enum: ["a", "b"] }, { enum: ["a", 1] }, ['breaking: no longer accepts "b".', "safe: now also accepts 1."]],
    ["values listed", string, { ...string, enum: ["b", "a"] }, ['breaking: is now limited to "a" or "b".']],
    ["values freed", { ...string, enum: ["a"] }, string, ['safe: is no longer limited to "a".']],
    ["values as constants", { enum: ["a", "b"] }, { oneOf: [{ const: "a" }, { const: "b" }] }, []],
    ["values as a range", { enum: [1, 2, 3] }, { ...integer, minimum: 1, maximum: 3 }, []],
    ["one boolean", { type: "boolean" }, { const: true }, ["breaking: no longer accepts false."]],
    ["a value cut by a bound", { enum: ["a", "abc"] }, { enum: ["a", "abc"], maxLength: 2 }, ['breaking: no longer accepts "abc".']],
    ["values against a pattern", { enum: ["a"] }, { enum: ["a"], pattern: "^a" }, ['unknown: may no longer accept "a".']],
    ["maximum lowered", { ...number, maximum: 100 }, { ...number, maximum: 10 }, ["breaking: is now limited to at most 10 instead of at most 100."]],
    ["minimum made strict", { ...number, minimum: 0 }, { ...number, exclusiveMinimum: 0 }, ["breaking: is now limited to more than 0 instead of at least 0."]],
    ["the same integers", { ...integer, exclusiveMinimum: 0 }, { ...integer, minimum: 1 }, []],
    ["length freed", { ...string, maxLength: 1 }, string, ["safe: is no longer limited to at most 1 character."]],
    ["idle bounds", string, { ...string, minLength: 0, maximum: 3 }, []],
    ["finer steps", { ...integer, multipleOf: 4 }, { ...integer, multipleOf: 2 }, ["safe: is now limited to multiples of 2 instead of multiples of 4."]],
    ["pattern added", string, { ...string, pattern: "^(a+)+$" }, ['breaking: is now limited to the pattern "^(a+)+$".']],
    ["pattern that may match all", string, { ...string, pattern: ".*" }, ['unknown: is now limited to the pattern ".*".']],
    ["pattern changed", { pattern: "a" }, { pattern: "(" }, ['unknown: is now limited to the pattern "(" instead of the pattern "a".']],
    ["format added", string, { ...string, format: "uri" }, ['unknown: is now limited to the format "uri".']],
    ["unique items", array(string), array(string, { uniqueItems: true }), ["breaking: is now limited to unique items."]],
    ["nested items", object({ labels: array(number) }), object({ labels: array(integer) }), ['breaking: Parameter "x.labels[]" of tool "t" changed from a number to an integer.']],
    ["tuple in another dialect", array([string], { additionalItems: number }), array(number, { prefixItems: [string] }), []],
    ["tuple narrowed", { prefixItems: [string, {}] }, { prefixItems: [string, string] }, ['breaking: Parameter "x[1]" of tool "t" changed from any value to a string.']],
    ["new required key", object({}), object({ a: string }, { required: ["a"] }), ['breaking: Tool "t" now requires "x.a".']],
    ["new optional key", closed({}), closed({ a: string }, []), ['safe: Tool "t" has a new optional parameter "x.a".']],
    ["key made optional", closed({ a: string }), closed({ a: string }, []), ['safe: Tool "t" no longer requires "x.a".']],
    ["required key gone", closed({ a: string }), closed({}), ['breaking: Tool "t" no longer has the parameter "x.a".']],
    ["a key of every object", object({ constructor: string }), object({}), ['breaking: Tool "t" no longer has the parameter "x.constructor".']],
    ["object closed", object({}), closed({}), ["breaking: is now limited to the keys that it declares."]],
    ["closed in other words", { additionalProperties: { not: {} } }, { additionalProperties: false }, []],
    ["map narrowed", { additionalProperties: number }, { additionalProperties: integer }, ['breaking: Parameter "x.*" of tool "t" changed from a number to an integer.']],
    ["a key of a map retyped", { additionalProperties: number }, { additionalProperties: number, properties: { a: string } }, ['breaking: Parameter "x.a" of tool "t" changed from a number to a string.', 'safe: Tool "t" has a new optional parameter "x.a".']],
    ["split into allOf", object({ a: string, b: number }), { allOf: [object({ a: string }), object({ b: number })] }, []],
    ["form removed", { oneOf: [pet("cat"), pet("dog"), pet("eel")] }, { oneOf: [pet("cat"), pet("dog")] }, ['breaking: no longer accepts an object whose "kind" is "eel".']],
    ["form added", { oneOf: [pet("cat")] }, { oneOf: [pet("cat"), pet("dog")] }, ['safe: now also accepts an object whose "kind" is "dog".']],
    ["one form narrowed", { oneOf: [pet("cat", { age: number }), pet("dog")] }, { oneOf: [pet("cat", { age: integer }), pet("dog")] }, ['breaking: Parameter "x.age" of tool "t" changed from a number to an integer.']],
    ["a tag listed twice", { allOf: [object({ kind: { enum: ["cat", "dog"] } }), { anyOf: [pet("cat"), pet("dog")] }] }, { anyOf: [pet("cat"), pet("dog")] }, []],
    ["one of two keys needed", object({ a: string, b: string }), object({ a: string, b: string }, { anyOf: [{ required: ["a"] }, { required: ["b"] }] }), ['breaking: now needs one of "a" or "b".']],
    ["a range split in two", number, { anyOf: [{ ...number, maximum: 0 }, { ...number, minimum: 0 }] }, ["unknown: changed its alternative forms."]],
    ["branches that now overlap", { anyOf: [integer, number] }, { oneOf: [integer, number] }, ['unknown: now has the rule "oneOf".']],
    ["rule added", string, { ...string, not: { const: "a" } }, ['unknown: now has the rule "not".']],
    ["rule removed", { ...string, not: { const: "a" } }, string, ['safe: no longer has the rule "not".']],
    ["rule changed", { if: string, else: number }, { if: string, else: integer }, ['unknown: changed its rule "if".']],
    ["rule reworded", { not: { ...string, title: "a" } }, { not: { ...string, title: "b" } }, ['safe: changed "not".']],
    ["default changed", { default: 1 }, { default: 2 }, ['safe: changed "default" from 1 to 2.']],
    ["description rewritten", { anyOf: [{ ...string, description: "a" }, nothing] }, { type: ["string", "null"], description: "b" }, ["safe, notable: has a rewritten description."]],
    ["invalid type mended", { type: "str" }, string, ["unknown: changed from any value to a string.", 'safe: no longer has an invalid "type".']],
    ["dangling reference mended", ref("gone"), string, ["unknown: changed from any value to a string.", 'safe: no longer has an invalid "$ref".']],
    ["draft 4 bound mended", { minimum: 0, exclusiveMinimum: true }, { exclusiveMinimum: 0 }, []],
    ["draft 3 requirement mended", object({ a: { required: true } }), object({ a: {} }, { required: ["a"] }), []],
    ["stray requirement dropped", object({}, { required: ["a"] }), object({}), ['safe: Tool "t" no longer requires "x.a".']],
  ])("%s", (_name, before, after, expected) => {
    expect(ofValue("input", before, after)).toEqual(expected);
  });
});

// biome-ignore format: one row to a line
describe("an output", () => {
  test.each([
    ["null allowed", string, { type: ["string", "null"] }, ["breaking: changed from a string to a string or null."]],
    ["narrowed", number, integer, ["safe: changed from a number to an integer."]],
    ["values swapped", { enum: ["a", "b"] }, { enum: ["a", "c"] }, ['breaking: can now be "c".', 'safe: can no longer be "b".']],
    ["bound dropped", array(string, { maxItems: 5 }), array(string), ["breaking: is no longer limited to at most 5 items."]],
    ["format dropped", { ...string, format: "date" }, string, ['unknown: is no longer limited to the format "date".']],
    ["new optional key", closed({}), closed({ a: string }, []), ['safe: Tool "t" now also returns "x.a".']],
    ["new required key", closed({}), closed({ a: string }), ['safe: Tool "t" now also returns "x.a".']],
    ["object opened", closed({}), object({}), ["safe: is no longer limited to the keys that it declares."]],
    ["key made optional", closed({ a: string }), closed({ a: string }, []), ['breaking: Tool "t" no longer always returns "x.a".']],
    ["required key gone", closed({ a: string }), closed({}), ['breaking: Tool "t" no longer returns "x.a".']],
    ["optional key gone", closed({ a: string }, []), closed({}), ['safe: Tool "t" no longer returns "x.a".']],
    ["form added", { oneOf: [pet("cat"), pet("dog")] }, { oneOf: [pet("cat"), pet("dog"), pet("eel")] }, ['breaking: can now be an object whose "kind" is "eel".']],
    ["a form gains a key of another", { oneOf: [pet("cat", { age: number }), pet("dog")] }, { oneOf: [pet("cat", { age: number }), pet("dog", { age: number })] }, ['safe: Tool "t" now also returns "x.age".']],
    ["a known key retyped beside a closed form", { anyOf: [closed({}), closed({ a: { const: 1 } })] }, { anyOf: [closed({}), closed({ a: { const: 2 } })] }, ["unknown: changed its alternative forms.", 'safe: Tool "t" now also returns "x.a".']],
  ])("%s", (_name, before, after, expected) => {
    expect(ofValue("output", before, after)).toEqual(expected);
  });
});

describe("references", () => {
  const compare = (before, after) => verdicts(compareSchemas("input", before, after));
  const narrowed = (place) => `breaking: Parameter "${place}" of tool "t" changed from a number to an integer.`;
  const bothWays = (make) => compare(make(number), make(integer));
  const chain = (length, link, last) =>
    object(
      { x: ref("d0") },
      {
        $defs: Object.fromEntries(
          Array.from({ length: length + 1 }, (_, i) => [`d${i}`, i < length ? link(ref(`d${i + 1}`)) : last]),
        ),
      },
    );

  test("moving a schema into a definition, or renaming that, is no change", () => {
    const shared = (name) => object({ x: ref(name) }, { $defs: { [name]: object({ a: string }) } });
    expect(compare(object({ x: object({ a: string }) }), shared("a"))).toEqual([]);
    expect(compare(shared("a"), shared("b"))).toEqual([]);
  });

  test("a change to a shared definition is told once, and points into it", () => {
    const make = (n) => object({ a: ref("n"), b: { anyOf: [ref("n"), nothing] } }, { $defs: { n: object({ n }) } });
    expect(compareSchemas("input", make(number), make(integer))).toMatchObject([
      { impact: "breaking", path: ["tools", 0, "inputSchema", "$defs", "n", "properties", "n", "type"] },
    ]);
  });

  test("a recursive schema ends", () => {
    expect(bothWays((n) => object({ children: array({ $ref: "#" }), n }))).toEqual([narrowed("n")]);
  });

  test("a rule sees a change behind its reference", () => {
    expect(bothWays((n) => object({ x: { not: ref("a") } }, { $defs: { a: array(ref("n")), n } }))).toEqual([
      'unknown: Parameter "x" of tool "t" changed its rule "not".',
    ]);
  });

  test("one that cannot be followed may lead to the change", () => {
    expect(bothWays((n) => object({ x: { $ref: "#n" } }, { $defs: { n: { $anchor: "n", ...n } } }))).toEqual([
      'unknown: Parameter "x" of tool "t" changed its rule "$ref".',
    ]);
  });

  test("a definition reached by 2^40 paths is compared once", () => {
    expect(bothWays((n) => chain(40, (next) => object({ a: next, b: next }), n))).toEqual([
      narrowed(`x${".a".repeat(40)}`),
    ]);
    expect(bothWays((n) => chain(40, (next) => ({ anyOf: [next, { allOf: [next, next] }] }), n))).toEqual([
      narrowed("x"),
    ]);
  });

  test.each([
    ["a cycle that stays in place", (n) => object({ x: ref("a") }, { $defs: { a: { allOf: [ref("a"), n] } } })],
    ["5,000 references in a row", (n) => chain(5000, (next) => next, n)],
    ["5,000 levels of references", (n) => chain(5000, (next) => array(next), n)],
    [
      "40 unions multiplied",
      (n) => object({ x: { ...n, allOf: Array(40).fill({ anyOf: [{ minimum: 1 }, { maximum: 0 }] }) } }),
    ],
    [
      "2,000 branches that all change",
      (n) => object({ x: { anyOf: Array.from({ length: 2000 }, (_, i) => object({ [`k${i}`]: n })) } }),
    ],
  ])("%s is unknown", (_name, make) => {
    expect(bothWays(make)).toEqual([expect.stringMatching(/^unknown: .* too complex to compare\.$/)]);
  });
});

describe("size alone leaves a verdict exact", () => {
  const range = (length, make) => Array.from({ length }, (_, index) => make(index));
  test.each([
    ["values", (n) => ({ enum: range(n, (i) => i) }), "no longer accepts 4999."],
    ["constants", (n) => ({ oneOf: range(n, (i) => ({ const: i })) }), "no longer accepts 4999."],
    ["forms", (n) => ({ oneOf: range(n, (i) => pet(i)) }), 'no longer accepts an object whose "kind" is 4999.'],
    [
      "keys",
      (n) => object(Object.fromEntries(range(n, (i) => [i, {}]))),
      'Tool "t" no longer has the parameter "x.4999".',
    ],
  ])("5,000 %s", (_name, make, message) => {
    expect(ofValue("input", make(5000), make(4999))).toEqual([`breaking: ${message}`]);
  });

  test("1,000 forms that all change", () => {
    const make = (age) => ({ oneOf: range(1000, (i) => pet(i, { age })) });
    expect(ofValue("input", make(number), make(integer))).toEqual([
      'breaking: Parameter "x.age" of tool "t" changed from a number to an integer.',
    ]);
  });
});
