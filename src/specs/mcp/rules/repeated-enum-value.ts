import { asArray } from "../../../json/value.js";
import { describeValue } from "../../common/naming.js";
import { isInput, pathOf, withKeyword } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

export const repeatedEnumValue: ToolRule = {
  id: "repeated-enum-value",
  severity: "warning",
  owner: "VS Code",
  clients: ["vscode"],
  why: "JSON Schema recommends distinct `enum` values, and VS Code leaves out a tool that repeats one.",
  example: {
    of: "parameters",
    bad: { binding: { type: "string", enum: ["paper", "paper"] } },
    good: { binding: { type: "string", enum: ["paper"] } },
  },
  check({ schemas }, report) {
    for (const node of withKeyword(schemas, "enum")) {
      const seen = new Set<string>();
      for (const [index, value] of asArray(node.schema.enum).entries()) {
        const identity = typeof value === "string" ? `"${value}` : JSON.stringify(value);
        if (seen.size < seen.add(identity).size) continue;
        const path = pathOf(node, "enum", index);
        report({
          path,
          clients: isInput(node) ? undefined : [],
          message: `${schemaLabel(node)} has ${describeValue(value)} twice in its "enum". ${isInput(node) ? "VS Code refuses the tool" : "JSON Schema recommends each once"}.`,
          remedy: "Remove the repeat.",
          fix: { title: "Remove the repeat", safe: true, edits: [{ op: "remove", path }] },
        });
      }
    }
  },
};
