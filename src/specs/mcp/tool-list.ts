import {
  asObject,
  asString,
  isObject,
  type JsonObject,
  type JsonPath,
  type JsonValue,
  objectsIn,
  valueAt,
} from "../../json/value.js";

/** How the tools were saved. Only "list", an object with a `tools` key, can be registered. */
export type Envelope = "list" | "array" | "tool" | "reply";

/** A tool list, read leniently: what is missing or mistyped is left out, for the rules to report. */
export interface ToolList {
  kind: "tools";
  format: "mcp";
  json: JsonValue;
  envelope: Envelope;
  /** Where the array of tools lies, or the tool itself when it is alone. */
  toolsPath: JsonPath;
  tools: Tool[];
}

export interface Tool {
  path: JsonPath;
  json: JsonObject;
  name?: string;
  description?: string;
  hints: Hints;
}

/** The hints as they take effect: with their defaults, and a read-only tool neither destroys nor minds a repeat. */
export interface Hints {
  readOnly: boolean;
  destructive: boolean;
  idempotent: boolean;
  openWorld: boolean;
}

const TOOLS_PATHS: Record<Envelope, JsonPath> = { list: ["tools"], array: [], tool: [], reply: ["result", "tools"] };

export function readToolList(json: JsonValue): ToolList {
  const envelope = envelopeOf(json);
  const toolsPath = TOOLS_PATHS[envelope];
  const found =
    envelope === "tool" ? [{ value: asObject(json), path: toolsPath }] : objectsIn(valueAt(json, toolsPath), toolsPath);
  const tools = found.map(({ value, path }) => ({
    path,
    json: value,
    name: asString(value.name),
    description: asString(value.description),
    hints: effectiveHints(asObject(value.annotations)),
  }));
  return { kind: "tools", format: "mcp", json, envelope, toolsPath, tools };
}

function envelopeOf(json: JsonValue): Envelope {
  if (Array.isArray(json)) return "array";
  if (!isObject(json) || json.tools !== undefined) return "list";
  if (asObject(json.result).tools !== undefined) return "reply";
  return (json.inputSchema ?? json.input_schema) === undefined ? "list" : "tool";
}

function effectiveHints(annotations: JsonObject): Hints {
  const readOnly = annotations.readOnlyHint === true;
  return {
    readOnly,
    destructive: !readOnly && annotations.destructiveHint !== false,
    idempotent: readOnly || annotations.idempotentHint === true,
    openWorld: annotations.openWorldHint !== false,
  };
}
