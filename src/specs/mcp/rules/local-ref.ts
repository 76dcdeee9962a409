import { isInput, pathOf, type SchemaRoot, withKeyword } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

export const localRef: ToolRule = {
  id: "local-ref",
  severity: "notice",
  owner: "Copilot CLI",
  clients: ["copilot"],
  why: "A local `$ref` is valid, but Copilot CLI does not follow it, and the model cannot build the argument.",
  example: {
    of: "parameters",
    bad: { from: { type: "string" }, to: { $ref: "#/properties/from" } },
    good: { from: { type: "string" }, to: { type: "string" } },
  },
  check({ schemas }, report) {
    const told = new Set<SchemaRoot>();
    for (const node of withKeyword(schemas, "$ref")) {
      if (!isInput(node) || told.has(node.root)) continue;
      told.add(node.root);
      report({
        path: pathOf(node, "$ref"),
        message: `${schemaLabel(node)} is a "$ref", which Copilot CLI does not follow.`,
        remedy: "Write this tool's definitions in place.",
      });
    }
  },
};
