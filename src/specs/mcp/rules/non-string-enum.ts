import { asArray } from "../../../json/value.js";
import { describeValue } from "../../common/naming.js";
import { isInput, pathOf, withKeyword } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

export const nonStringEnum: ToolRule = {
  id: "non-string-enum",
  severity: "warning",
  owner: "Gemini",
  clients: ["gemini"],
  why: "Gemini takes only strings in an `enum`, and no empty one.",
  example: {
    of: "parameters",
    bad: { floor: { type: "integer", enum: [1, 2, 3] } },
    good: { floor: { type: "integer", minimum: 1, maximum: 3 } },
  },
  check({ schemas }, report) {
    for (const node of withKeyword(schemas, "enum")) {
      const values = asArray(node.schema.enum);
      const index = values.findIndex((value) => typeof value !== "string" || value === "");
      if (index === -1 || !isInput(node)) continue;
      const value = values[index];
      report({
        path: pathOf(node, "enum", index),
        message: `${schemaLabel(node)} has ${value === "" ? "an empty string" : describeValue(value)} in its "enum". Gemini refuses every request while this tool is on.`,
        remedy:
          value === "" || value === null
            ? "Leave that value out, and make the parameter optional."
            : "Use strings, or give bounds and name the values in the description.",
      });
    }
  },
};
