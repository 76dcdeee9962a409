import { asObject, asString, isObject, type JsonPath, type JsonValue, valueAt } from "../json/value.js";
import { type Placed, sortedBy, sortedTools } from "./stable-text.js";

const RANDOMISED_ALGORITHM = /"alg"\s*:\s*"[EP]S\d/;
/** A server that keeps these in a set or a map lists them in another order on each start. */
const SETS = new Set<string | number>(["skills", "tags", "required", "enum"]);

/**
 * Where a file first differs from what a server gave, or undefined if nowhere. The path leads through the file, and
 * its last step may be one that only the server has. The order of keys, tools and sets, and a root "$schema", are no drift.
 */
export function firstDifference(file: JsonValue, served: JsonValue): JsonPath | undefined {
  const [ours, theirs] = [sortedTools(file), sortedTools(served)];
  if (!ours || !theirs) return differenceIn(comparable(file), comparable(served));
  const apartFromTools = (list: JsonValue): JsonValue => comparable({ ...asObject(list), tools: null });
  return differenceInSet("tools", ours, theirs) ?? differenceIn(apartFromTools(file), apartFromTools(served));
}

function comparable(json: JsonValue): JsonValue {
  if (!isObject(json)) return json;
  const { $schema, ...spec } = json;
  return Array.isArray(spec.signatures) ? { ...spec, signatures: spec.signatures.map(withoutRandomPart) } : spec;
}

/** The A2A SDK signs anew for each request, and ECDSA and RSA-PSS never give the same bytes twice. */
function withoutRandomPart(entry: JsonValue): JsonValue {
  const header = Buffer.from(asString(asObject(entry).protected) ?? "", "base64url").toString();
  return RANDOMISED_ALGORITHM.test(header) ? { ...asObject(entry), signature: null } : entry;
}

function differenceInSet(key: string | number, ours: Placed[], theirs: Placed[]): JsonPath | undefined {
  for (const [place, { item, name, index }] of ours.entries()) {
    const other = theirs[place];
    if (other && other.name < name) return [key];
    const difference = other?.name === name ? differenceIn(item, other.item) : [];
    if (difference) return [key, index, ...difference];
  }
  return theirs.length > ours.length ? [key] : undefined;
}

function differenceIn(a: JsonValue | undefined, b: JsonValue | undefined): JsonPath | undefined {
  let steps: Iterable<string | number>;
  if (Array.isArray(a) && Array.isArray(b)) steps = (a.length < b.length ? b : a).keys();
  else if (isObject(a) && isObject(b)) steps = new Set([...Object.keys(a), ...Object.keys(b)]);
  else return a === b ? undefined : [];
  for (const step of steps) {
    const difference = differenceAt(step, valueAt(a, [step]), valueAt(b, [step]));
    if (difference) return difference;
  }
  return undefined;
}

function differenceAt(step: string | number, a: JsonValue | undefined, b: JsonValue | undefined): JsonPath | undefined {
  if (SETS.has(step) && Array.isArray(a) && Array.isArray(b))
    return differenceInSet(step, sortedBy("id", a), sortedBy("id", b));
  const difference = differenceIn(a, b);
  return difference && [step, ...difference];
}
