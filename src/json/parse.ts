import { type Flaw, findFlaws } from "./flaws.js";
import { MAX_DEPTH, MAX_VALUES } from "./limits.js";
import type { JsonValue } from "./value.js";

export interface ParsedJson {
  /** Absent when a flaw is more than a comment, a trailing comma or a repeated key. */
  value?: JsonValue;
  /** Every key and string of the value, one to a line: one search of this says whether any of them matches. */
  strings: string;
  flaws: Flaw[];
}

interface Census {
  values: number;
  keys: number;
  strings: string[];
  /** Keys repeat, and a search needs each once. One with a colon is never left out, as colons are counted. */
  listedKeys: Set<string>;
}

/** Parses JSON that may start with a BOM. Nearly all files are sound, and only the others pay for a tolerant parser. */
export function parseJson(text: string): ParsedJson {
  const source = text.replace(/^\ufeff/, " ");
  const strict = parseStrictly(source);
  if (strict && !mayRepeatKeys(source, strict)) return { ...strict, flaws: [] };
  const { flaws, fatal } = findFlaws(source);
  if (fatal) return { strings: "", flaws: [fatal] };
  return { strings: "", ...(strict ?? parseStrictly(withoutExtras(source, flaws))), flaws };
}

function parseStrictly(source: string): { value: JsonValue; strings: string; keys: number } | undefined {
  let value: JsonValue;
  try {
    value = JSON.parse(source);
  } catch {
    return undefined;
  }
  const census: Census = { values: 0, keys: 0, strings: [], listedKeys: new Set() };
  return takeCensus(value, 0, census) ? { value, strings: census.strings.join("\n"), keys: census.keys } : undefined;
}

/** False when the value is past a limit. */
function takeCensus(value: JsonValue, depth: number, census: Census): boolean {
  if (++census.values > MAX_VALUES) return false;
  if (typeof value === "string") census.strings.push(value);
  if (typeof value !== "object" || value === null) return true;
  if (depth >= MAX_DEPTH) return false;
  if (Array.isArray(value)) return value.every((item) => takeCensus(item, depth + 1, census));
  for (const key in value) {
    census.keys++;
    if (!census.listedKeys.has(key)) {
      census.strings.push(key);
      if (!key.includes(":")) census.listedKeys.add(key);
    }
    if (!takeCensus(value[key] as JsonValue, depth + 1, census)) return false;
  }
  return true;
}

/** Each colon of the text follows a key or lies in a string, so one that the value lacks went with a repeated key. */
function mayRepeatKeys(source: string, { keys, strings }: { keys: number; strings: string }): boolean {
  return countColons(source) !== keys + countColons(strings) || /\\u003a/i.test(source);
}

function countColons(text: string): number {
  let colons = 0;
  for (let at = text.indexOf(":"); at !== -1; at = text.indexOf(":", at + 1)) colons++;
  return colons;
}

function withoutExtras(source: string, flaws: Flaw[]): string {
  const extras = flaws.filter((flaw) => flaw.kind !== "duplicate-key").map((flaw) => flaw.range);
  let kept = "";
  let from = 0;
  for (const { offset, length } of extras.sort((a, b) => a.offset - b.offset)) {
    kept += `${source.slice(from, offset)} `;
    from = offset + length;
  }
  return kept + source.slice(from);
}
