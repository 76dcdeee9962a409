import { capitalise } from "../../common/words.js";
import { toolLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

export const undescribedTool: ToolRule = {
  id: "undescribed-tool",
  severity: "warning",
  owner: "Bedrock",
  clients: ["bedrock"],
  why: "A model chooses a tool by its description, and Bedrock refuses every request while one is empty.",
  example: { of: "tool", bad: { description: "" }, good: { description: "Finds a book by its title." } },
  check({ spec }, report) {
    for (const tool of spec.tools) {
      if (tool.description?.trim()) continue;
      const about = [...tool.path, "description"];
      report({
        path: tool.description === undefined ? tool.path : about,
        about,
        message: `${capitalise(toolLabel(tool))} has no description. Models choose tools by it, and Bedrock refuses every request while this tool is on.`,
        remedy: 'Say in "description" what it does and when to use it.',
      });
    }
  },
};
