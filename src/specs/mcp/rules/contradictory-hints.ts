import { asObject } from "../../../json/value.js";
import { capitalise } from "../../common/words.js";
import { toolLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

export const contradictoryHints: ToolRule = {
  id: "contradictory-hints",
  severity: "warning",
  owner: "MCP",
  why: "A read-only tool destroys nothing. Clients show both labels, and a gateway may go by either.",
  example: {
    of: "tool",
    bad: { annotations: { readOnlyHint: true, destructiveHint: true } },
    good: { annotations: { readOnlyHint: true, destructiveHint: false } },
  },
  check({ spec }, report) {
    for (const tool of spec.tools) {
      if (!tool.hints.readOnly || asObject(tool.json.annotations).destructiveHint !== true) continue;
      report({
        path: [...tool.path, "annotations", "destructiveHint"],
        message: `${capitalise(toolLabel(tool))} is marked both read-only and destructive. MCP clients show both, and gateways may go by either.`,
        remedy: "Set the one that is untrue to false.",
      });
    }
  },
};
