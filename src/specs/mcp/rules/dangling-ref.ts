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

/** Real ones are short, and each `$id` inside a schema repeats the base. */
const LONGEST_BASE = 500;

/** The addresses that each tool's schema gives to its parts. */
interface Addresses {
  /** What its `$id`s and anchors name. */
  targets: Map<SchemaRoot, Map<string, SchemaNode>>;
  bases: Map<SchemaNode, string>;
}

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
  check({ schemas }, report) {
    const referrers = withKeyword(schemas, "$ref");
    if (referrers.length === 0) return;
    const addresses = findAddresses(schemas);
    const told = new Map<SchemaRoot, Set<string>>();
    for (const node of referrers) {
      const ref = asString(node.schema.$ref);
      if (ref === undefined || resolves(ref, node, addresses)) continue;
      // Adding the definition mends every use, so only the first is told.
      const refs = told.get(node.root) ?? new Set();
      if (refs.has(ref)) continue;
      told.set(node.root, refs.add(ref));
      const path = pathOf(node, "$ref");
      const fault = ref.startsWith("#")
        ? "which its schema does not hold"
        : "which lies outside its schema and is never fetched";
      report({
        path,
        covers: [path],
        message: `${schemaLabel(node)} refers to ${quote(ref)}, ${fault}. MCP clients fail to compile it, and drop every tool.`,
        remedy: `Put the definition in "$defs" of this tool's "${node.root.key}", or write it in place.`,
      });
    }
  },
};

function findAddresses(schemas: SchemaIndex): Addresses {
  const bases: Addresses["bases"] = new Map();
  const targets = new Map(schemas.roots.map((node) => [node.root, new Map([[baseOf(node, bases), node]])]));
  for (const keyword of ["$id", "$anchor", "$dynamicAnchor"]) {
    for (const node of withKeyword(schemas, keyword)) {
      const name = asString(node.schema[keyword]) ?? "";
      // Draft-07 writes an anchor as an "$id" that begins with "#".
      const fragment = keyword !== "$id" ? `#${name}` : name.startsWith("#") ? name : "";
      targets.get(node.root)?.set(baseOf(node, bases) + fragment, node);
    }
  }
  return { targets, bases };
}

function baseOf(node: SchemaNode | undefined, bases: Addresses["bases"]): string {
  if (!node) return NO_ID;
  const base = bases.get(node) ?? absolute(asString(node.schema.$id) ?? "", baseOf(node.parent, bases));
  bases.set(node, base);
  return base;
}

function absolute(reference: string, base: string): string {
  const [resource = ""] = reference.slice(0, LONGEST_BASE).split("#");
  return resource === "" ? base : (URL.parse(resource, base)?.href ?? resource).slice(0, LONGEST_BASE);
}

function resolves(ref: string, node: SchemaNode, { targets, bases }: Addresses): boolean {
  if (META_SCHEMA.test(ref)) return true;
  const resource = absolute(ref, baseOf(node, bases));
  const fragment = ref.includes("#") ? ref.slice(ref.indexOf("#")) : "#";
  const known = targets.get(node.root);
  if (known?.has(resource + fragment)) return true;
  const target = followPointer(fragment, known?.get(resource)?.schema ?? null)?.value;
  return isObject(target) || typeof target === "boolean";
}
