import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { declares, generator, itemSchemas, propertySchemas, targetOf } from "./generate.js";
import { compareCards, compareSchemas, reversed, verdicts } from "./support.js";

// For a long search: SOUNDNESS_RUNS=50000 SOUNDNESS_SEED=2 npx vitest run test/changes/soundness --testTimeout 0
const settings = { numRuns: Number(process.env.SOUNDNESS_RUNS ?? 600), seed: Number(process.env.SOUNDNESS_SEED ?? 1) };
const VALUES_PER_SCHEMA = 150;

/** Edits need the schema that they edit, so one stream of integers drives a generator of our own. */
const generators = fc.noShrink(fc.infiniteStream(fc.noBias(fc.nat()), { noHistory: true })).map((stream) => {
  const make = generator((bound) => stream.next().value % bound);
  return Object.assign(make, { [fc.toStringMethod]: () => "see the cause below" });
});

function compile(schema) {
  // Without allErrors, ajv lets an empty array pass "contains" when "prefixItems" stands beside it.
  const ajv = new Ajv2020({
    allErrors: true,
    strict: false,
    validateSchema: false,
    meta: false,
    code: { optimize: false },
  });
  const validate = addFormats(ajv, ["date"]).compile(schema);
  return (value) => {
    try {
      return validate(value);
    } catch {
      // The code that ajv writes can crash on "patternProperties" beside a union. Then there is no judge.
      fc.pre(false);
    }
  };
}

const rewritten = (schema, change) =>
  JSON.parse(JSON.stringify(schema), (_key, node) => (node?.constructor === Object ? change(node) : node));
const opened = (node) => (node.additionalProperties === false ? { ...node, additionalProperties: true } : node);
const overlapping = ({ oneOf, ...node }) =>
  oneOf ? { ...node, allOf: [...(node.allOf ?? []), { anyOf: oneOf }] } : node;

/** A caller ignores output that it does not know, so a value may be refused by a closed object and for nothing else. */
function isOnlyUnknownOutput(value, schema) {
  // Opening the branches of a "oneOf" can make them overlap, which is no fault of the value.
  const loose = rewritten(schema, overlapping);
  return (
    compile(rewritten(schema, opened))(value) || (!compile(loose)(value) && compile(rewritten(loose, opened))(value))
  );
}

/** Whether some choice of branches accepts the value and declares each of its keys, at every level. */
function isDeclared(value, nodes, root) {
  if (typeof value !== "object" || value === null) return true;
  const suits = (branch) => compile({ allOf: [branch], $defs: root.$defs })(value);
  const choices = (rest, parts) => {
    if (rest.length === 0) return [parts];
    const [node, ...others] = rest;
    if (typeof node !== "object") return choices(others, parts);
    const [anyOf, oneOf] = [node.anyOf, node.oneOf].map((branches) => branches?.filter(suits) ?? [true]);
    const next = [...others, targetOf(node, root), ...(node.allOf ?? [])];
    return anyOf.flatMap((a) => oneOf.flatMap((b) => choices([...next, a, b], [...parts, node])));
  };
  return choices(nodes, []).some((parts) =>
    Array.isArray(value)
      ? value.every((item, index) => isDeclared(item, itemSchemas(parts, index), root))
      : Object.keys(value).every(
          (key) => declares(parts, key) && isDeclared(value[key], propertySchemas(parts, key), root),
        ),
  );
}

const isSafe = (changes) => changes.every(({ impact }) => impact === "safe");

describe.each(["input", "output"])("a change of %s schema", (side) => {
  test("that is called safe lets through every value that it must", () => {
    let tried = 0;
    const property = fc.property(generators, (make) => {
      const before = make.root();
      const after = make.edited(before);
      if (!isSafe(compareSchemas(side, before, after))) return;
      const [source, target] = side === "input" ? [before, after] : [after, before];
      const isPossible = compile(source);
      const isAccepted = compile(target);
      for (let round = 0; round < VALUES_PER_SCHEMA; round++) {
        const value = make.value(source);
        if (!isPossible(value)) continue;
        tried++;
        if (isAccepted(value) || !isDeclared(value, [source], source)) continue;
        const isExcused = side === "output" && isOnlyUnknownOutput(value, target);
        expect(isExcused, JSON.stringify({ before, after, value })).toBe(true);
      }
    });
    fc.assert(property, settings);
    expect(tried).toBeGreaterThan(10 * settings.numRuns);
  });

  test("is as safe in one order as in another, and reordering alone is no change", () => {
    const property = fc.property(generators, (make) => {
      const before = make.root();
      const after = make.edited(before);
      expect(compareSchemas(side, before, reversed(before))).toEqual([]);
      expect(isSafe(compareSchemas(side, reversed(before), after)), JSON.stringify({ before, after })).toBe(
        isSafe(compareSchemas(side, before, reversed(after))),
      );
    });
    fc.assert(property, settings);
  });
});

test("no JSON makes the comparison throw or garble a message, and no card differs from itself", () => {
  const key = fc.constantFrom(
    ...["type", "properties", "required", "items", "prefixItems", "enum", "const", "anyOf", "oneOf", "allOf", "not"],
    ...["$ref", "$defs", "$id", "maxItems", "minimum", "multipleOf", "pattern", "additionalProperties", "description"],
    ...["skills", "id", "url", "supportedInterfaces", "protocolVersion", "security", "securitySchemes", "flows"],
    ...["authentication", "schemes", "capabilities", "extensions", "inputModes", "__proto__", "constructor"],
  );
  const leaf = fc.constantFrom(null, true, false, -5, 0, 1.5, 1e300, "", "#", "#/$defs", "#/%", "object", "array");
  const { json } = fc.letrec((tie) => ({
    json: fc.dictionary(key, tie("value"), { maxKeys: 6 }),
    value: fc.oneof({ maxDepth: 4 }, leaf, tie("json"), fc.array(tie("value"), { maxLength: 3 })),
  }));
  const property = fc.property(json, json, (a, b) => {
    const changes = [...compareSchemas("input", a, b), ...compareSchemas("output", a, b), ...compareCards(a, b)];
    for (const verdict of verdicts(changes)) expect(verdict).toMatch(/^[a-z, ]+: [A-Z](?!.*(?:undefined|NaN)).*\.$/);
    const unrelated = verdicts(compareCards(a, { ...a, $schema: "x" }));
    expect(unrelated).toEqual([]);
  });
  fc.assert(property, settings);
});
