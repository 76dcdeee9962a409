import fc from "fast-check";
import { expect, test } from "vitest";
import { readDocument } from "../../src/json/document.js";
import { MAX_DEPTH, MAX_VALUES } from "../../src/json/limits.js";
import { indexLines } from "../../src/json/lines.js";
import { locate } from "../../src/json/locate.js";
import { parseJson } from "../../src/json/parse.js";

const RUNS = { seed: 7, numRuns: 300 };
const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);

function at(text, offset) {
  const { line, column } = indexLines(text).positionAt(offset);
  return `${line}:${column}`;
}

test.each([
  ['\ufeff{"a:b": "c:d", "\\u003a": 1}', [], { "a:b": "c:d", ":": 1 }],
  [
    '{ // 설명\r\n\t"a": [1, /* b */],\r\n}',
    ["comment 1:3", "comment 2:11", "trailing-comma 2:9", "trailing-comma 2:19"],
    { a: [1] },
  ],
  ['{"a": "//", "\\u0061": 2}', ["duplicate-key 1:13"], { a: 2 }],
  ['{"a": 1, "a": "\\u003a"}', ["duplicate-key 1:10"], { a: ":" }],
  ["", ["syntax 1:1"], undefined],
  ['\ufeff{"😀": tru}', ["syntax 1:8"], undefined],
  ['{"a": 1\r"b": 2}', ["syntax 2:1"], undefined],
  ["{} {}", ["syntax 1:4"], undefined],
  ["[,]", ["syntax 1:2"], undefined],
  ["[1,\u00a02]", ["syntax 1:4"], undefined],
])("%j has the flaws %j", (text, flaws, value) => {
  const parsed = parseJson(text);
  expect(parsed.flaws.map(({ kind, range }) => `${kind} ${at(text, range.offset)}`)).toEqual(flaws);
  expect(parsed.value).toEqual(value);
});

test.each([
  [[], nested(MAX_DEPTH)],
  [["too-deep"], nested(MAX_DEPTH + 1)],
  [[], JSON.stringify(Array(MAX_VALUES - 1).fill(0))],
  [["too-many-values"], JSON.stringify(Array(MAX_VALUES).fill(0))],
  [["not-utf8"], Buffer.from("{}", "utf16le")],
  [["not-utf8"], Buffer.from('"café"', "latin1")],
])("limits and encodings: %j", (kinds, content) => {
  expect(readDocument(Buffer.from(content)).flaws.map(({ kind }) => kind)).toEqual(kinds);
});

test("a path that leads nowhere falls back on its ancestor, and a repeated key on its last use", () => {
  const text = '{"a": 1,\n"a": {"b": [true]}}';
  const targets = [{ path: ["a", "b", 0] }, { path: ["a", "b", 1] }, { path: ["a"] }, { path: ["z"] }];
  expect(locate(text, targets).map(({ range }) => at(text, range.offset))).toEqual(["2:13", "2:7", "2:1", "1:1"]);
});

const stringOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
const word = stringOf("a", ":", '"', "\\", "한", "😀", "\u2028", "//", "__proto__", "u003a");
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    word,
    fc.integer(),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(word, tie("value"), { maxKeys: 3 }),
  ),
}));
const style = fc.record({
  bom: fc.constantFrom("", "\ufeff"),
  indent: fc.constantFrom("", "\t", "  "),
  lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
});
const save = (json, { bom, indent, lineEnd }) => bom + JSON.stringify(json, null, indent).replaceAll("\n", lineEnd);

function leavesOf(json, path = []) {
  if (typeof json !== "object") return [{ path, leaf: json }];
  return Object.entries(json).flatMap(([key, item]) => leavesOf(item, [...path, Array.isArray(json) ? +key : key]));
}

test("every value is found at its line and column, however the file is saved", () => {
  const property = fc.property(value, style, (json, how) => {
    const text = save(json, how);
    const rows = text.slice(how.bom.length).split(how.lineEnd);
    const leaves = leavesOf(json);
    expect(parseJson(text).flaws).toEqual([]);
    locate(text, leaves).forEach(({ range }, index) => {
      const { line, column } = indexLines(text).positionAt(range.offset);
      expect(rows[line - 1].slice(column - 1, column - 1 + range.length)).toBe(JSON.stringify(leaves[index].leaf));
    });
  });
  fc.assert(property, RUNS);
});

test("a repeated key is always found", () => {
  const property = fc.property(word, value, value, style, fc.boolean(), (key, first, second, how, escapes) => {
    const saved = save([{ ONE: first, TWO: second }], how).replace(/"ONE"|"TWO"/g, () => JSON.stringify(key));
    const text = escapes ? saved.replace(/"(?:[^"\\]|\\.)*"/gs, (string) => string.replaceAll(":", "\\u003A")) : saved;
    expect(parseJson(text).flaws).toMatchObject([{ kind: "duplicate-key", key }]);
  });
  fc.assert(property, RUNS);
});

test("a text has a value or a flaw, and no flaw only if it is JSON", () => {
  const soup = stringOf(...'{}[],:"\\/*-.0e \n\t\v\u00a0\u2028\ufeff', '"a"', "1", "//", "/**/", "null");
  const property = fc.property(soup, soup, (head, tail) => {
    const text = `[${head}1${tail}]`;
    const parsed = parseJson(text);
    if (parsed.flaws.length === 0) expect(parsed.value).toEqual(JSON.parse(text));
    const isFatal = parsed.flaws.some(({ kind }) => kind === "syntax");
    expect(parsed.value === undefined).toBe(isFatal);
  });
  fc.assert(property, { ...RUNS, numRuns: 3000 });
});
