import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { expect, test } from "vitest";
import { mergeSettings } from "../../src/config/settings.js";
import { inspect } from "../../src/gate/inspect.js";
import { namingOf } from "../../src/gate/names.js";
import { applyFixes } from "../../src/json/edit/editor.js";
import { toPointer } from "../../src/json/pointer.js";
import { place } from "../../src/report/place.js";
import { pretty, tool, toolList } from "../support/specs.js";

export const asText = (input) => (typeof input === "string" ? input : pretty(input));

/** `own` is the file's entry under "specs", and `beside` lists the other files of the repository. */
export async function reportOn(input, { path = "spec.json", config, own, vars = {}, registering, beside = [] } = {}) {
  const settings = await mergeSettings(
    { ...config, specs: own && { [path]: own } },
    { vars: new Map(Object.entries(vars)), destination: registering && { isGoogle: true, registering } },
  );
  const file = { path, namedAs: namingOf(path)?.kind, exists: (other) => beside.includes(other) };
  return inspect(file, Buffer.isBuffer(input) ? input : Buffer.from(asText(input)), settings.policyFor(path)).report;
}

export const SPEC = { config: { profile: "spec" } };
export const TRIM = { own: { trim: true } };

export const withTool = (fields) => toolList(tool(fields));
export const withInput = (schema) => withTool({ inputSchema: { type: "object", ...schema } });

/**
 * A row is an input, every finding that it earns in the order of the file, and options: those of `reportOn`, and
 * - `fix` or `guess`: the file after its safe or unsafe fixes. With neither, there must be no fix.
 * - `says`: words that a message or a remedy holds.
 * A finding reads "severity rule pointer", and ends in " key" when it underlines the key of a plain value.
 * An input that is text marks what is underlined with « and ».
 */
export function table(rows) {
  const titled = rows.map(([input, expected = [], options = {}], index) => {
    const findings = [expected].flat();
    return [`${index + 1}: ${findings.join(", ") || "clean"}`, input, findings, options];
  });
  test.each(titled)("%s", async (_title, input, expected, { fix, guess, says = "", ...options }) => {
    const isMarked = typeof input === "string";
    const text = isMarked ? input.replace(/[«»]/g, "") : pretty(input);
    const report = await reportOn(text, options);
    const placed = place(report, report.findings);

    const found = placed.map(({ finding: { severity, rule, path, onKey } }) =>
      [severity, rule, toPointer(path), onKey && "key"].filter(Boolean).join(" "),
    );
    expect(found).toEqual(expected);
    const ranges = isMarked ? markedRanges(input) : placed.map(({ finding }) => rangeOf(text, finding));
    expect(placed.map(({ start, end }) => [start, end])).toEqual(
      ranges.map((range) => range.map((offset) => positionIn(text, offset))),
    );
    expect(report.findings.map(({ message, remedy }) => `${message} ${remedy}`).join("\n")).toContain(says);

    const fixes = report.findings.flatMap((finding) => finding.fix ?? []);
    expect([...new Set(fixes.map(({ safe }) => safe))]).toEqual(fix ? [true] : guess ? [false] : []);
    const edits = fixes.map((each) => each.edits);
    expect(applyFixes(text, edits).text).toBe(asText(fix ?? guess ?? text));
  });
}

function markedRanges(marked) {
  return Array.from(marked.matchAll(/«([^»]*)»/g), (match, order) => {
    const start = match.index - 2 * order;
    return [start, start + match[1].length];
  });
}

/** A plain value is underlined itself. For an object or a list it is the key, or else the opening bracket. */
function rangeOf(text, { path, onKey }) {
  const value = findNodeAtLocation(parseTree(text), [...path]);
  const key = value.parent?.type === "property" ? value.parent.children[0] : undefined;
  const node = key && (onKey || value.children) ? key : value;
  return [node.offset, node.offset + (node.children ? 1 : node.length)];
}

function positionIn(text, offset) {
  const lines = text
    .slice(0, offset)
    .replace(/^\ufeff/, "")
    .split("\n");
  return { line: lines.length, column: lines.at(-1).length + 1 };
}

/** The object with one key spelt otherwise, in the same place. */
export const respelt = (object, from, to) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key === from ? to : key, value]));

export const TOKEN = `ghp_${"aB3dE5gH7jK9".repeat(3)}`;
