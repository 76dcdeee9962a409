import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, it } from "vitest";
import { applyFixes, applyTextEdits, asLineReplacement, openEditor } from "../../src/json/edit/editor.js";
import { isObject, valueAt } from "../../src/json/value.js";

const RUNS = { seed: 7, numRuns: 500 };
const key = fc.constantFrom("a", "b", "c", "d", "é/*");
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(1, true, null, "x", "// ], }"),
    fc.array(tie("value"), { maxLength: 4 }),
    fc.dictionary(key, tie("value"), { maxKeys: 4, noNullPrototype: true }),
  ),
}));

/** Writes `json` with gaps drawn from `pick`, and records an erase for each comment and trailing comma. */
function writeMessily(json, eol, pick) {
  let text = pick(["", "\ufeff"]);
  const erasures = [];
  const erasable = (piece) => {
    erasures.push({ op: "erase", range: { offset: text.length, length: piece.length } });
    text += piece;
  };
  const gap = () => {
    for (const piece of pick([[], [], [" "], [eol, "  "], [eol, eol], ["/* , */"], [" ", "// ]", eol, "\t"]])) {
      if (piece.startsWith("/")) erasable(piece);
      else text += piece;
    }
  };
  const token = (piece) => {
    text += piece;
    gap();
  };
  const write = (item) => {
    if (item === null || typeof item !== "object") return token(JSON.stringify(item));
    token(isObject(item) ? "{" : "[");
    Object.entries(item).forEach(([name, child], index, all) => {
      if (isObject(item)) {
        if (pick([false, false, false, true])) token(`${JSON.stringify(name)}:"hidden",`);
        token(JSON.stringify(name));
        token(":");
      }
      write(child);
      if (index < all.length - 1) text += ",";
      else if (pick([false, true])) erasable(",");
      gap();
    });
    token(isObject(item) ? "}" : "]");
  };
  gap();
  write(json);
  return { text, erasures };
}

function pathsIn(json, path = []) {
  if (json === null || typeof json !== "object") return [path];
  const steps = Array.isArray(json) ? [...json.keys()] : Object.keys(json);
  return [path, ...steps.flatMap((step) => pathsIn(json[step], [...path, step]))];
}

const scenario = fc.tuple(fc.array(value, { minLength: 1, maxLength: 3 }), fc.gen()).map(([json, generate]) => {
  const pick = (choices) => choices[generate(fc.noBias, fc.nat(choices.length - 1))];
  const eol = pick(["\n", "\r\n"]);
  const { text, erasures } = pick([true, false])
    ? writeMessily(json, eol, pick)
    : { text: `${JSON.stringify(json, null, pick([0, 2, 3, "\t"]))}\n`.replaceAll("\n", eol), erasures: [] };
  const edit = () => {
    const path = pick(pathsIn(json));
    return pick([
      { op: "remove", path },
      { op: "remove", path },
      { op: "set", path, value: { n: [1, { m: [] }] } },
      { op: "set", path: [...path, pick(["a", "y", "z"])], value: pick([0, { n: [1] }]) },
      { op: "rename", path, to: pick(["a", "z"]) },
      { op: "wrap", path, key: "w", inArray: pick([true, false]) },
      { op: "unwrap", path, keep: pick(pathsIn(valueAt(json, path), path)) },
    ]);
  };
  const fixes = Array.from({ length: 6 }, () => Array.from({ length: pick([1, 1, 2, 3]) }, edit));
  return { json, text, eol, fixes, erasures: erasures.map((erasure) => [erasure]) };
});

/** The same edits, done on the value. */
function edited(json, edits, path = []) {
  const at = (op, where) => edits.find((edit) => edit.op === op && String(edit.path) === String(where));
  const here = valueAt(json, path);
  let result = here;
  if (at("set", path)) return at("set", path).value;
  if (at("unwrap", path)) return edited(json, edits, at("unwrap", path).keep);
  if (Array.isArray(here)) {
    const kept = [...here.keys()].filter((index) => !at("remove", [...path, index]));
    result = kept.map((index) => edited(json, edits, [...path, index]));
  } else if (isObject(here)) {
    const added = edits.filter((edit) => edit.op === "set" && String(edit.path.slice(0, -1)) === String(path));
    const names = [...Object.keys(here), ...added.map((edit) => edit.path.at(-1))];
    const kept = names.map((name) => [...path, name]).filter((child) => !at("remove", child));
    result = Object.fromEntries(
      kept.map((child) => [at("rename", child)?.to ?? child.at(-1), edited(json, edits, child)]),
    );
  }
  const wrap = at("wrap", path);
  return wrap ? { [wrap.key]: wrap.inArray ? [result] : result } : result;
}

function read(text) {
  const errors = [];
  const json = parse(text.replace("\ufeff", ""), errors, { allowTrailingComma: true });
  expect(errors, text).toEqual([]);
  return json;
}

function acceptSuggestion(text, eol, { startLine, endLine, text: suggestion }) {
  const lines = text.split(eol);
  expect(startLine).toBeLessThanOrEqual(endLine);
  expect(endLine).toBeLessThanOrEqual(lines.length - (text.endsWith(eol) ? 1 : 0));
  lines.splice(startLine - 1, endLine - startLine + 1, ...(suggestion === "" ? [] : suggestion.split("\n")));
  return lines.join(eol);
}

it("makes each fix alone as it would be made on the value, and as a suggestion", () => {
  const holds = ({ json, text, eol, fixes, erasures }) => {
    const editor = openEditor(text);
    for (const fix of [...fixes, ...erasures.slice(0, 2), ...erasures.slice(-2)]) {
      const edits = editor.plan(fix);
      if (!edits) continue;
      const result = applyTextEdits(text, edits);
      expect(read(result)).toEqual(edited(json, fix));
      expect(result.startsWith("\ufeff")).toBe(text.startsWith("\ufeff"));
      expect(acceptSuggestion(text, eol, asLineReplacement(text, edits))).toBe(result);
    }
  };
  fc.assert(fc.property(scenario, holds), RUNS);
});

it("makes many fixes at once, leaving strict JSON when comments and trailing commas are erased too", () => {
  const holds = ({ json, text, fixes, erasures }) => {
    const all = [...fixes, ...erasures];
    const result = applyFixes(text, all);
    const made = result.applied.flatMap((index) => all[index]);
    expect(JSON.parse(result.text.replace("\ufeff", ""))).toEqual(edited(json, made));
  };
  fc.assert(fc.property(scenario, holds), RUNS);
});
