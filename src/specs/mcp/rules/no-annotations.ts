import { asObject } from "../../../json/value.js";
import { capitalise } from "../../common/words.js";
import { toolLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

export const noAnnotations: ToolRule = {
  id: "no-annotations",
  severity: "notice",
  owner: "MCP",
  why: "By MCP's defaults a tool without hints is destructive and reaches the outside world. Gateways authorise by that.",
  example: { of: "tool", bad: {}, good: { annotations: { readOnlyHint: true } } },
  check({ spec }, report) {
    for (const tool of spec.tools) {
      if (Object.keys(asObject(tool.json.annotations)).some((key) => key !== "title")) continue;
      report({
        path: tool.path,
        about: [...tool.path, "annotations"],
        message: `${capitalise(toolLabel(tool))} has no hints in "annotations", so by MCP's defaults it counts as destructive.`,
        remedy: 'Add "readOnlyHint", or "destructiveHint" if it writes.',
      });
    }
  },
};
