import { asObject, asString, type JsonValue, type Located, stringsIn } from "../../json/value.js";
import type { Hints, Tool, ToolList } from "../mcp/tool-list.js";
import { detailDifferences } from "./details.js";
import type { Difference, Differences, Side } from "./difference.js";
import { entryDifferences } from "./entries.js";
import { isEqual } from "./equality.js";
import { schemaDifferences } from "./schema/differences.js";

const HINTS: (keyof Hints)[] = ["readOnly", "destructive", "idempotent", "openWorld"];
const COMPARED = ["name", "annotations", "execution", "inputSchema", "input_schema", "outputSchema", "output_schema"];

export function toolDifferences(before: ToolList | undefined, after: ToolList | undefined): Differences[] {
  return entryDifferences({
    owner: "tool",
    before: before?.tools ?? [],
    after: after?.tools ?? [],
    listPath: after?.toolsPath ?? [],
    idOf: (tool) => tool.name,
    compare: compareTools,
  });
}

function compareTools(before: Tool, after: Tool): Difference[] {
  if (isEqual(before.json, after.json)) return [];
  const inside = (key: string, compared: string[]): Difference[] =>
    detailDifferences(before.json[key], after.json[key], { path: [...after.path, key], prefix: `${key}.`, compared });
  return [
    ...compareSchemas(before, after, "input"),
    ...compareSchemas(before, after, "output"),
    ...compareHints(before.hints, after),
    ...compareTaskSupport(before, after),
    ...detailDifferences(before.json, after.json, { path: after.path, compared: COMPARED }),
    ...inside("execution", ["taskSupport"]),
    ...inside(
      "annotations",
      HINTS.map((hint) => `${hint}Hint`),
    ),
  ];
}

function compareSchemas(before: Tool, after: Tool, side: Side): Difference[] {
  const [old, now] = [schemaOf(before, side), schemaOf(after, side)];
  if (old && now) return schemaDifferences(old, now, side);
  if (old) return [{ kind: `${side}-schema-removed`, path: after.path }];
  if (!now) return [];
  if (side === "output") return [{ kind: "output-schema-added", path: now.path }];
  const demanding = stringsIn(asObject(now.value).required).length > 0;
  return [{ kind: "input-schema-added", demanding, path: now.path }];
}

/** A schema under its snake_case name is a fault of its own, and mending that changes no call. */
function schemaOf({ json, path }: Tool, side: Side): Located<JsonValue> | undefined {
  const key = json[`${side}Schema`] === undefined ? `${side}_schema` : `${side}Schema`;
  const value = json[key];
  return value === undefined || value === null ? undefined : { value, path: [...path, key] };
}

function compareHints(before: Hints, { hints: after, path }: Tool): Difference[] {
  const flipped = HINTS.filter((hint) => before[hint] !== after[hint]);
  // Two hints follow from being read-only, so they are no cause of their own.
  const causes = flipped.includes("readOnly")
    ? flipped.filter((hint) => hint === "readOnly" || hint === "openWorld")
    : flipped;
  return causes.map((hint) => ({ kind: "hint", hint, after, path: [...path, "annotations", `${hint}Hint`] }));
}

function compareTaskSupport(before: Tool, after: Tool): Difference[] {
  const supportOf = (tool: Tool): string => asString(asObject(tool.json.execution).taskSupport) ?? "forbidden";
  const [old, now] = [supportOf(before), supportOf(after)];
  if (old === now) return [];
  return [{ kind: "task-support", before: old, after: now, path: [...after.path, "execution", "taskSupport"] }];
}
