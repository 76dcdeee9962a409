import { valueAt } from "../../../json/value.js";
import type { ToolRule } from "../tool-rule.js";

export const partialToolList: ToolRule = {
  id: "partial-tool-list",
  severity: "error",
  owner: "MCP",
  why: "`nextCursor` means that the server has more tools, which would never be registered.",
  example: { of: "tool list", bad: { nextCursor: "page-2" }, good: {} },
  check({ spec: { json, toolsPath } }, report) {
    const path = [...toolsPath.slice(0, -1), "nextCursor"];
    const cursor = valueAt(json, path);
    if (cursor === undefined || cursor === null || cursor === "") return;
    report({
      path,
      message: 'The list has a "nextCursor", so in MCP it is one page of several and tools are missing.',
      remedy: 'Fetch every page with "specgate pull tools".',
    });
  },
};
