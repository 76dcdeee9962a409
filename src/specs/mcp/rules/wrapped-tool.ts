import { asString, isObject } from "../../../json/value.js";
import { capitalise } from "../../common/words.js";
import { toolLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

const TOOL = { name: "find_book", description: "Finds a book.", inputSchema: { type: "object" } };

export const wrappedTool: ToolRule = {
  id: "wrapped-tool",
  severity: "error",
  owner: "MCP",
  locked: true,
  why: "OpenAI's API wraps a tool in `function`. MCP does not, so its clients find no name and no schema there.",
  example: { of: "tool list", bad: { tools: [{ type: "function", function: TOOL }] }, good: { tools: [TOOL] } },
  check({ spec }, report) {
    for (const tool of spec.tools) {
      const { json, path } = tool;
      if (json.name !== undefined || !isObject(json.function)) continue;
      const title = 'Keep only what is inside "function"';
      const isAlone = Object.keys(json).every((key) => key === "type" || key === "function");
      report({
        path,
        covers: [path],
        message: `${capitalise(toolLabel({ ...tool, name: asString(json.function.name) }))} is wrapped in "function", as for OpenAI's API, but MCP requires its fields at the top.`,
        remedy: 'Move them out of "function", and call "parameters" "inputSchema".',
        fix: isAlone ? { title, safe: true, edits: [{ op: "unwrap", path, keep: [...path, "function"] }] } : undefined,
      });
    }
  },
};
