import { quote } from "../../common/words.js";
import type { ToolRule } from "../tool-rule.js";

const LONGEST = 50;

export const longToolName: ToolRule = {
  id: "long-tool-name",
  severity: "notice",
  owner: "MCP clients",
  why: "Clients put the server's name before a tool's, and providers take 64 characters in all.",
  example: {
    of: "tool",
    bad: { name: "find_a_book_in_the_catalogue_of_any_branch_by_its_title" },
    good: { name: "find_book" },
  },
  check({ spec }, report) {
    for (const { name = "", path } of spec.tools) {
      if (name.length <= LONGEST) continue;
      report({
        path: [...path, "name"],
        message: `The name of tool ${quote(name)} is ${name.length} characters long. With the prefix that clients add, it may pass the providers' limit of 64.`,
        remedy: `Keep it to ${LONGEST} characters.`,
      });
    }
  },
};
