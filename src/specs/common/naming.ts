import { onOneLine } from "../../json/spelling.js";
import { asString, type JsonPath, type JsonValue, valueAt } from "../../json/value.js";
import type { Spec } from "../spec.js";
import type { FieldSchema } from "./faults.js";
import { clip, quote } from "./words.js";

/** The skill, tool, scheme or interface that a path lies in. */
export interface Owner {
  /** Such as: tool "find_book". */
  label: string;
  /** A skill's id or a tool's name. */
  name?: string;
  /** How many steps of the path lead to it. */
  depth: number;
}

export function ownerOf(spec: Spec, path: JsonPath): Owner {
  if (spec.kind === "tools") {
    const depth = spec.envelope === "tool" ? 0 : spec.toolsPath.length + 1;
    const isInTool = depth === 0 || typeof path[depth - 1] === "number";
    return isInTool ? entry("tool", spec, path.slice(0, depth), "name") : { label: "the tool list", depth: 0 };
  }
  const [section, step] = path;
  if (section === "skills" && typeof step === "number") return entry("skill", spec, [section, step], "id");
  if (section === "securitySchemes" && typeof step === "string") {
    return { label: `security scheme ${quote(step)}`, depth: 2 };
  }
  if (section === "supportedInterfaces" && typeof step === "number")
    return { label: `interface ${step + 1}`, depth: 2 };
  return { label: "the card", depth: 0 };
}

function entry(noun: string, spec: Spec, path: JsonPath, key: string): Owner {
  const name = asString(valueAt(spec.json, [...path, key])) || undefined;
  const shown = name ?? asString(valueAt(spec.json, [...path, "name"]));
  const label = shown ? `${noun} ${quote(shown)}` : `${noun} ${Number(path.at(-1) ?? 0) + 1}`;
  return { label, name, depth: path.length };
}

/** A place in words: "tags" of skill "locate-book". Indexes are left out, so the words survive a reordering. */
export function placeOf(spec: Spec, path: JsonPath): string {
  const { label, depth } = ownerOf(spec, path);
  return path.length === depth ? label : `${fieldName(path.slice(depth))} of ${label}`;
}

export function fieldName(path: JsonPath): string {
  const keys = quote(path.filter((step) => typeof step === "string").join("."));
  return typeof path.at(-1) === "number" ? `an item of ${keys}` : keys;
}

/** Whose rule the structure of this spec is. */
export function standardOf(spec: Spec): string {
  return { "a2a-1.0": "A2A 1.0", "a2a-0.3": "A2A 0.3", "a2a-legacy": "A2A", mcp: "MCP" }[spec.format];
}

export function describeValue(value: JsonValue | undefined): string {
  if (typeof value === "string") return `the string ${quote(value)}`;
  if (typeof value === "number") return `the number ${value}`;
  if (Array.isArray(value)) return "a list";
  return typeof value === "object" && value !== null ? "an object" : String(value ?? null);
}

export function describeType({ type, items }: FieldSchema): string {
  if (type === "array") return items?.type ? `a list of ${items.type}s` : "a list";
  return { boolean: "true or false", object: "an object", integer: "a whole number" }[type ?? ""] ?? `a ${type}`;
}

/** ', for example ["search"]', or nothing. */
export function forExample({ examples }: FieldSchema): string {
  return examples?.[0] === undefined ? "" : `, for example ${showJson(examples[0])}`;
}

export function showJson(value: JsonValue): string {
  return clip(onOneLine(value), 200);
}
