import { isUtf8 } from "node:buffer";
import { type Document, type ErrorCode, isAlias, isMap, isNode, isScalar, parseDocument, visit } from "yaml";
import type { TextRange } from "../json/edit-types.js";
import type { JsonPath, JsonValue } from "../json/value.js";
import type { Problem } from "../specs/common/rule.js";
import type { Config } from "./config.js";
import { validateConfig } from "./validate.js";

export interface ParsedConfig {
  text: string;
  /** Absent when there are problems. */
  config?: Config;
  problems: Problem[];
  /** Where a setting stands, or else its nearest ancestor. */
  rangeOf(path: JsonPath, onKey?: boolean): TextRange;
}

const START: TextRange = { offset: 0, length: 1 };
const MAX_CONFIG_BYTES = 512 * 1024;

const SYNTAX: Partial<Record<ErrorCode, [fault: string, remedy: string]>> = {
  TAB_AS_INDENT: ["it is indented with a tab", "Indent with spaces."],
  MULTIPLE_DOCS: ["it holds several documents", 'Remove the "---" between them.'],
  BAD_INDENT: ["this line is indented wrongly, or a bracket is not closed", "Line it up with its neighbours."],
  BAD_DQ_ESCAPE: ["a backslash in double quotes escapes nothing", "Write paths with forward slashes."],
  MISSING_CHAR: ["a quote, a bracket, a colon or a comma is missing", "Add it."],
  RESOURCE_EXHAUSTION: ["it is nested too deeply", "No setting needs more than four levels."],
  TAG_RESOLVE_FAILED: ['a value begins with "!", which YAML takes for a tag', "Put it in quotes."],
};

export function parseConfig(bytes: Buffer): ParsedConfig {
  const text = bytes.toString("utf8");
  const broken = (fault: string, remedy: string, range = START): ParsedConfig => ({
    text,
    problems: [{ path: [], range, message: `The config cannot be read: ${fault}.`, remedy }],
    rangeOf: () => START,
  });
  if (!isUtf8(bytes) || text.includes("\0")) return broken("it is not in UTF-8", "Save it as UTF-8.");
  if (bytes.length > MAX_CONFIG_BYTES) return broken("it is over 512 KB", 'Use globs in "specs".');

  // The parser takes no lone CR for a line break. A line feed in its place moves nothing.
  const document = parseDocument(text.replace(/\r(?!\n)/g, "\n"), {
    prettyErrors: false,
    merge: true,
    // Its own check compares each key with all before it.
    uniqueKeys: false,
    logLevel: "silent",
  });
  const glob = findUnquotedGlob(document);
  if (glob) return broken('this begins with "*", which YAML takes for an alias', "Put it in quotes.", glob);
  const [error] = [...document.errors, ...document.warnings.filter(({ code }) => code in SYNTAX)];
  if (error) {
    const [fault, remedy] = SYNTAX[error.code] ?? [
      "it is not YAML here",
      "Check the indentation, and put globs and URLs in quotes.",
    ];
    return broken(fault, remedy, { offset: error.pos[0], length: 1 });
  }
  const repeated = findRepeatedKey(document);
  if (repeated) return broken("this key stands twice", "Keep one of the two.", repeated);
  let json: JsonValue;
  try {
    json = document.toJS() ?? {};
  } catch {
    return broken('its aliases expand too far, or "<<" merges what is no mapping', "Write the settings out.");
  }
  const rangeOf = (path: JsonPath, onKey = false): TextRange => findRange(document, path, onKey);
  const problems = validateConfig(json).map((problem) => ({ ...problem, range: rangeOf(problem.path, problem.onKey) }));
  return { text, config: problems.length === 0 ? withoutNulls(json) : undefined, problems, rangeOf };
}

/** The first alias that has no anchor. The parser's own errors point past it. */
function findUnquotedGlob(document: Document): TextRange | undefined {
  const anchors = new Set<string | undefined>();
  let found: TextRange | undefined;
  visit(document, {
    Node(_key, node) {
      if (!isAlias(node)) anchors.add(node.anchor);
      else if (!anchors.has(node.source)) found ??= { offset: node.range?.[0] ?? 0, length: 1 };
    },
  });
  return found;
}

function findRepeatedKey(document: Document): TextRange | undefined {
  let found: TextRange | undefined;
  visit(document, {
    Map(_key, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (isScalar(key) && seen.size === seen.add(key.value).size)
          found ??= { offset: key.range?.[0] ?? 0, length: 1 };
      }
    },
  });
  return found;
}

function withoutNulls(json: JsonValue): Config {
  return JSON.parse(JSON.stringify(json, (_key, value) => value ?? undefined));
}

function findRange(document: Document, path: JsonPath, onKey: boolean): TextRange {
  if (path.length === 0) return START;
  const parent = document.getIn(path.slice(0, -1), true);
  const value = document.getIn(path, true);
  const key = isMap(parent) && parent.items.find((pair) => String(pair.key) === String(path.at(-1)))?.key;
  const node = (onKey || !isScalar(value)) && key ? key : value;
  if (!isNode(node) || !node.range) return findRange(document, path.slice(0, -1), true);
  return { offset: node.range[0], length: node.range[1] - node.range[0] };
}
