import { isObject, type JsonObject, type JsonPath, type JsonValue, valueAt } from "../../json/value.js";
import { trimmablePaths } from "../a2a/leftovers.js";
import type { ToolList } from "../mcp/tool-list.js";
import type { Spec } from "../spec.js";

/** What would be sent to a registry. */
export interface Payload {
  /** Compact JSON. */
  text: string;
  bytes: number;
  /** What `trim` left out, as paths of the file. */
  trimmed: JsonPath[];
}

const KEPT_IN_A_TOOL = new Set(["name", "description", "inputSchema", "annotations"]);

export function buildPayload(spec: Spec, trim: boolean): Payload {
  const trimmed = !trim ? [] : spec.kind === "card" ? trimmablePaths(spec) : trimmableToolPaths(spec);
  const json = without(spec.json, trimmed);
  const text = JSON.stringify(
    spec.kind === "card" ? { ...(json as JsonObject), $schema: undefined } : { tools: toolsOf(spec, json) },
  );
  return { text, bytes: Buffer.byteLength(text), trimmed };
}

function trimmableToolPaths({ tools }: ToolList): JsonPath[] {
  return tools.flatMap(({ json, path }) =>
    Object.keys(json).flatMap((key) => (KEPT_IN_A_TOOL.has(key) ? [] : [[...path, key]])),
  );
}

function toolsOf({ envelope, toolsPath }: ToolList, json: JsonValue): JsonValue | undefined {
  return envelope === "tool" ? [json] : valueAt(json, toolsPath);
}

function without(json: JsonValue, paths: JsonPath[]): JsonValue {
  if (paths.length === 0) return json;
  const copy = structuredClone(json);
  // Backwards, so that removing an item leaves the indexes of earlier ones as they are.
  for (const path of paths.toReversed()) {
    const parent = valueAt(copy, path.slice(0, -1));
    if (Array.isArray(parent)) parent.splice(Number(path.at(-1)), 1);
    else if (isObject(parent)) delete parent[String(path.at(-1))];
  }
  return copy;
}
