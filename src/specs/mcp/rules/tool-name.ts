import { quote } from "../../common/words.js";
import type { ToolRule } from "../tool-rule.js";

export const toolName: ToolRule = {
  id: "tool-name",
  severity: "warning",
  owner: "Anthropic, OpenAI",
  clients: ["anthropic", "openai"],
  why: "MCP allows dots and 128 characters, but Anthropic and OpenAI take only 64 of `A-Z a-z 0-9 _ -`, and refuse the whole request otherwise.",
  example: { of: "tool", bad: { name: "library.find_book" }, good: { name: "library_find_book" } },
  check({ spec }, report) {
    for (const { name, path: toolPath } of spec.tools) {
      if (!name || /^[\w-]{1,64}$/.test(name)) continue;
      const path = [...toolPath, "name"];
      const [odd] = /[^\w-]/u.exec(name) ?? [];
      report({
        path,
        covers: [path],
        message: `The name of tool ${quote(name)} ${odd ? `holds ${quote(odd)}` : `is ${name.length} characters long`}. Anthropic and OpenAI refuse every request while this tool is on.`,
        remedy: 'Rename it, in the server too, to at most 64 ASCII letters, digits, "_" and "-".',
      });
    }
  },
};
