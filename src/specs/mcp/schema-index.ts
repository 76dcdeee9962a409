import { isObject, type JsonObject, type JsonPath, type JsonValue } from "../../json/value.js";
import { type Dialect, dialectOf } from "./dialect.js";
import type { Tool, ToolList } from "./tool-list.js";

/** A tool's input or output schema. */
export interface SchemaRoot {
  tool: Tool;
  key: "inputSchema" | "outputSchema";
  schema: JsonObject;
  dialect?: Dialect;
}

/** A place where a schema belongs, with what stands there. */
export interface SchemaNode<Value extends JsonValue = JsonObject> {
  schema: Value;
  root: SchemaRoot;
  parent?: SchemaNode;
  /** The parent's keyword that holds it, and its name or index there. */
  keyword?: string;
  step?: string | number;
}

/** Every subschema of a tool list, found in one walk, so that a rule visits only those that concern it. */
export interface SchemaIndex {
  roots: SchemaNode[];
  byKeyword: Map<string, SchemaNode[]>;
  /** The schemas of named properties, at any depth. */
  properties: SchemaNode[];
  /** Booleans, and whatever is no schema at all. */
  others: SchemaNode<JsonValue>[];
}

type Holding = "one" | "list" | "named";

const HOLDINGS = new Map<string, Holding>([
  ...holding("named", "properties patternProperties $defs definitions dependentSchemas dependencies"),
  ...holding("list", "allOf anyOf oneOf prefixItems"),
  ...holding("one", "items additionalItems unevaluatedItems contains additionalProperties unevaluatedProperties"),
  ...holding("one", "propertyNames not if then else contentSchema"),
]);

const CONDITIONS = new Set(["not", "if", "then", "else", "dependentSchemas", "dependencies"]);
const BRANCHES = new Set([...CONDITIONS, "allOf", "anyOf", "oneOf"]);

function holding(kind: Holding, keywords: string): [string, Holding][] {
  return keywords.split(" ").map((keyword) => [keyword, kind]);
}

export function indexSchemas({ tools }: ToolList): SchemaIndex {
  const index: SchemaIndex = { roots: [], byKeyword: new Map(), properties: [], others: [] };
  for (const tool of tools) {
    for (const key of ["inputSchema", "outputSchema"] as const) {
      const schema = tool.json[key];
      if (!isObject(schema)) continue;
      const root = { tool, key, schema, dialect: dialectOf(schema) };
      const node = { schema, root, parent: undefined, keyword: undefined, step: undefined };
      index.roots.push(node);
      walk(index, node);
    }
  }
  return index;
}

function walk(index: SchemaIndex, node: SchemaNode): void {
  for (const keyword in node.schema) {
    const nodes = index.byKeyword.get(keyword);
    if (nodes) nodes.push(node);
    else index.byKeyword.set(keyword, [node]);

    const holds = HOLDINGS.get(keyword);
    // A keyword of another dialect is only an annotation. "$defs" is the exception: references lead into it.
    if (!holds || (node.root.dialect?.keywords.has(keyword) === false && keyword !== "$defs")) continue;
    const value = node.schema[keyword] ?? null;
    if (holds === "named") {
      if (isObject(value)) for (const name in value) enter(index, node, keyword, name, value[name] ?? null);
    } else if (Array.isArray(value) && (holds === "list" || keyword === "items")) {
      for (const [position, item] of value.entries()) enter(index, node, keyword, position, item);
    } else if (holds === "one") {
      enter(index, node, keyword, undefined, value);
    }
  }
}

function enter(
  index: SchemaIndex,
  parent: SchemaNode,
  keyword: string,
  step: SchemaNode["step"],
  schema: JsonValue,
): void {
  if (isObject(schema)) {
    const node = { schema, root: parent.root, parent, keyword, step };
    if (keyword === "properties") index.properties.push(node);
    walk(index, node);
  } else if (!(keyword === "dependencies" && Array.isArray(schema))) {
    index.others.push({ schema, root: parent.root, parent, keyword, step });
  }
}

export function withKeyword({ byKeyword }: SchemaIndex, keyword: string): readonly SchemaNode[] {
  return byKeyword.get(keyword) ?? [];
}

export function pathOf(node: SchemaNode<JsonValue>, ...further: JsonPath): JsonPath {
  const backwards: (string | number)[] = [];
  for (let at: SchemaNode<JsonValue> | undefined = node; at?.keyword !== undefined; at = at.parent) {
    if (at.step !== undefined) backwards.push(at.step);
    backwards.push(at.keyword);
  }
  return [...node.root.tool.path, node.root.key, ...backwards.reverse(), ...further];
}

export function isInput({ root }: SchemaNode<JsonValue>): boolean {
  return root.key === "inputSchema";
}

export function hasType({ type }: JsonObject, name: string): boolean {
  return type === name || (Array.isArray(type) && type.includes(name));
}

/** Whether the node says more about its parent's value, as a branch of "anyOf" does, and describes none of its own. */
export function isBranch({ keyword = "" }: SchemaNode<JsonValue>): boolean {
  return BRANCHES.has(keyword);
}

/** Whether the node lies in a condition, which only narrows what is declared elsewhere. */
export function isInCondition(node: SchemaNode<JsonValue> | undefined): boolean {
  return node !== undefined && (CONDITIONS.has(node.keyword ?? "") || isInCondition(node.parent));
}

/** Whether the node, or a schema that it is a branch of, declares the property. */
export function declares(node: SchemaNode | undefined, name: string): boolean {
  if (!node) return false;
  const { properties } = node.schema;
  return (isObject(properties) && Object.hasOwn(properties, name)) || (isBranch(node) && declares(node.parent, name));
}
