import { describe, expect, it } from "vitest";
import { applyFixes, applyTextEdits, asLineReplacement, openEditor } from "../../src/json/edit/editor.js";

const set = (path, value) => ({ op: "set", path, value });
const remove = (...path) => ({ op: "remove", path });
const rename = (path, to) => ({ op: "rename", path, to });
const wrap = (path, key, inArray = false) => ({ op: "wrap", path, key, inArray });
const unwrap = (path, keep) => ({ op: "unwrap", path, keep });
const erase = (offset, length) => ({ op: "erase", range: { offset, length } });

describe("plan", () => {
  it.each([
    ["keeps spellings", '{"a":1.0,"\\u0062":"x"}', [set(["b"], true)], '{"a":1.0,"\\u0062":true}'],
    ["sets the last of repeated keys", '{"a":1,"a":2}', [set(["a"], 3)], '{"a":1,"a":3}'],
    ["adds to a minified object", '{"a":1}', [set(["b"], { c: [1, 2] })], '{"a":1,"b":{"c":[1,2]}}'],
    ["adds within a line", '{ "a": 1 }', [set(["b"], { c: 2 })], '{ "a": 1, "b": { "c": 2 } }'],
    [
      "adds with the file's BOM, tabs and CRLF",
      '\ufeff{\r\n\t"a": 1\r\n}\r\n',
      [set(["b"], { c: ["x"] })],
      '\ufeff{\r\n\t"a": 1,\r\n\t"b": {\r\n\t\t"c": ["x"]\r\n\t}\r\n}\r\n',
    ],
    [
      "spreads a list if the file does",
      '{\n "a": [\n  1\n ]\n}',
      [set(["b"], [2])],
      '{\n "a": [\n  1\n ],\n "b": [\n  2\n ]\n}',
    ],
    ["adds to an empty object", '{\n  "a": {}\n}', [set(["a", "b"], 1)], '{\n  "a": {\n    "b": 1\n  }\n}'],
    ["adds after a comment", '{\n  "a": 1 // one\n}', [set(["b"], 2)], '{\n  "a": 1, // one\n  "b": 2\n}'],
    ["adds after a comma that is being erased", '{"a":1,}', [erase(6, 1), set(["b"], 2)], '{"a":1,"b":2}'],
    ["removes the first item", "[1, 2, 3]", [remove(0)], "[2, 3]"],
    ["removes the last item", "[1,2]", [remove(1)], "[1]"],
    ["removes neighbours", "[ 1, 2, 3 ]", [remove(2), remove(1)], "[ 1 ]"],
    ["removes every item", "[\n  1,\n  2\n]", [remove(0), remove(1)], "[]"],
    ["removes a line", "[\n  1,\n  2,\n  3\n]", [remove(1)], "[\n  1,\n  3\n]"],
    ["removes a key with its repeats", '{"a":1,"b":2,"a":3}', [remove("a")], '{"b":2}'],
    ["leaves a neighbour's comment", "[\n  1, // one\n  2\n]", [remove(1)], "[\n  1 // one\n]"],
    ["moves no comment to a neighbour", "[\n  1,\n  2 // two\n]", [remove(1)], "[\n  1\n  // two\n]"],
    ["swaps the last key", '{\n  "a": 1,\n  "b": 2\n}', [remove("b"), set(["c"], 3)], '{\n  "a": 1,\n  "c": 3\n}'],
    ["renames and sets", '{"a":1,"b":2}', [rename(["a"], "c"), set(["a"], 3)], '{"c":3,"b":2}'],
    ["renames onto a key that goes", '{"a":1,"b":2}', [rename(["a"], "b"), remove("b")], '{"b":1}'],
    ["wraps", "[\n  1,\n\n  2\n]\n", [wrap([], "k")], '{\n  "k": [\n    1,\n\n    2\n  ]\n}\n'],
    ["wraps in an array", '{\n  "a": 1\n}', [wrap([], "k", true)], '{\n  "k": [\n    {\n      "a": 1\n    }\n  ]\n}'],
    [
      "edits inside what it wraps",
      '{\n  "type": "x",\n  "in": ["y"]\n}',
      [wrap([], "k"), remove("type"), rename(["in"], "at"), wrap(["in"], "list")],
      '{\n  "k": {\n    "at": { "list": ["y"] }\n  }\n}',
    ],
    ["unwraps", '{\n  "id": 1,\n  "r": {\n    "a": 1e3\n  }\n}', [unwrap([], ["r"])], '{\n  "a": 1e3\n}'],
    ["erases a comment's line", "\ufeff// c\r\n[]", [erase(1, 4)], "\ufeff[]"],
    ["erases a comment after a value", "[1, // c\n2]", [erase(4, 4)], "[1,\n2]"],
    ["erases two comments and their line", "[\n /*a*/ /*b*/\n]", [erase(3, 5), erase(9, 5)], "[\n]"],
    ["erases a trailing comma", "[ 1, ]", [erase(3, 1)], "[ 1 ]"],
  ])("%s", (_, text, edits, expected) => {
    expect(applyTextEdits(text, openEditor(text).plan(edits))).toBe(expected);
  });

  it.each([
    ["a missing parent", [set(["x", "y"], 1)]],
    ["a missing item", [set(["b", 1], 1)]],
    ["an inherited key", [remove("constructor")]],
    ["removing the root", [remove()]],
    ["renaming an item", [rename(["b", 0], "x")]],
    ["renaming onto a key", [rename(["a"], "b")]],
    ["two new keys of one name", [rename(["a"], "x"), set(["x"], 1)]],
    ["an edit inside a removal", [set(["b", 0], 1), remove("b")]],
    ["an edit to what an unwrap drops", [unwrap([], ["b"]), set(["a"], 1)]],
    ["keeping what is not inside", [unwrap(["b"], ["a"])]],
  ])("refuses %s", (_, edits) => {
    expect(openEditor('{"a":1,"b":[2]}').plan(edits)).toBeUndefined();
  });

  it("refuses broken text", () => {
    expect(openEditor('{"a":1 "b":2}').plan([remove("a")])).toBeUndefined();
  });
});

describe("applyFixes", () => {
  it("leaves no dangling comma between two fixes", () => {
    expect(applyFixes("[1, 2, 3]", [[remove(1)], [remove(2)]])).toEqual({ text: "[1]", applied: [0, 1] });
  });

  it("skips the whole of a fix that clashes", () => {
    const fixes = [[remove("a")], [set(["b"], 0), set(["a"], 0)], [remove("x")], [], [rename(["b"], "c")]];
    expect(applyFixes('{"a":1,"b":2}', fixes)).toEqual({ text: '{"c":2}', applied: [0, 4] });
  });

  it("applies 10,000 fixes to one array in one pass", () => {
    const items = Array.from({ length: 10_001 }, (_, index) => index);
    const fixes = items.slice(1).map((index) => [remove(index)]);
    expect(applyFixes(JSON.stringify(items), fixes).text).toBe("[0]");
  });
});

describe("asLineReplacement", () => {
  it.each([
    ["one line of a CRLF file", "[\r\n 1,\r\n 2\r\n]", [set([0], 5)], [2, 2, " 5,"]],
    ["a deleted line", "[\n 1,\n 2\n]\n", [remove(0)], [2, 2, ""]],
    ["a comma on the line above", "[\n 1,\n 2\n]\n", [remove(1)], [2, 3, " 1"]],
    ["a new line, with its neighbour", '{\n "a": 1,\n}', [set(["b"], 2)], [2, 2, ' "a": 1,\n "b": 2']],
    ["line 1, with its BOM", "\ufeff[1]\n", [set([0], 2)], [1, 1, "\ufeff[2]"]],
    ["a last line with no end", "[]\n// c", [erase(3, 4)], [2, 2, ""]],
  ])("gives %s", (_, source, edits, [startLine, endLine, text]) => {
    expect(asLineReplacement(source, openEditor(source).plan(edits))).toEqual({ startLine, endLine, text });
  });
});
