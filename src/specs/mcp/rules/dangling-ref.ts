import { asString, isObject } from "../../../json/value.js";
import { quote } from "../../common/words.js";
import { pathOf, type SchemaIndex, type SchemaNode, type SchemaRoot, withKeyword } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import { followPointer } from "../schema-ref.js";
import type { ToolRule } from "../tool-rule.js";

/** A base for schemas that give themselves no `$id`. It is only ever compared, never fetched. */
const NO_ID = "schema://tool/root";
/** Validators carry the meta-schemas with them. */
const META_SCHEMA = /^https?:\/\/json-schema\.org\/draft/;

/** For each tool's schema, what its `$id`s and anchors name. */
type Targets = Map<SchemaRoot, Map<string, SchemaNode>>;

export const danglingRef: ToolRule = {
  id: "dangling-ref",
  severity: "error",
  owner: "MCP",
  why: "A `$ref` must resolve inside the tool's own schema, since clients never fetch one. A client that cannot compile one schema drops every tool.",
  example: {
    of: "parameters",
    bad: { shelf: { $ref: "#/$defs/Shelf" } },
    good: { shelf: { type: "string" } },
  },
  *check({ schemas }) {
    const referrers = withKeyword(schemas, "$ref");
    if (referrers.length === 0) return;
    const targets = findTargets(schemas);
    for (const node of referrers) {
      const ref = asString(node.schema.$ref);
      if (ref === undefined || resolves(ref, node, targets)) continue;
      const path = pathOf(node, "$ref");
      const fault = ref.startsWith("#")
        ? "which its schema does not hold"
        : "which lies outside its schema and is never fetched";
      yield {
        path,
        covers: [path],
        message: `${schemaLabel(node)} refers to ${quote(ref)}, ${fault}. MCP clients fail to compile it, and drop every tool.`,
        remedy: `Put the definition in "$defs" of this tool's "${node.root.key}", or write it in place.`,
      };
    }
  },
};

function findTargets(schemas: SchemaIndex): Targets {
  const targets: Targets = new Map(schemas.roots.map((node) => [node.root, new Map([[baseOf(node), node]])]));
  for (const keyword of ["$id", "$anchor", "$dynamicAnchor"]) {
    for (const node of withKeyword(schemas, keyword)) {
      const name = String(node.schema[keyword]);
      // Draft-07 writes an anchor as an "$id" that begins with "#".
      const fragment = keyword !== "$id" ? `#${name}` : name.startsWith("#") ? name : "";
      targets.get(node.root)?.set(baseOf(node) + fragment, node);
    }
  }
  return targets;
}

function baseOf(node: SchemaNode | undefined): string {
  if (!node) return NO_ID;
  const outer = baseOf(node.parent);
  const id = asString(node.schema.$id);
  return id === undefined ? outer : absolute(id, outer);
}

function absolute(reference: string, base: string): string {
  const [resource = ""] = reference.split("#");
  return resource === "" ? base : (URL.parse(resource, base)?.href ?? resource);
}

function resolves(ref: string, node: SchemaNode, targets: Targets): boolean {
  if (META_SCHEMA.test(ref)) return true;
  const resource = absolute(ref, baseOf(node));
  const fragment = ref.includes("#") ? ref.slice(ref.indexOf("#")) : "#";
  const known = targets.get(node.root);
  if (known?.has(resource + fragment)) return true;
  const target = followPointer(fragment, known?.get(resource)?.schema ?? null)?.value;
  return isObject(target) || typeof target === "boolean";
}
