import { asString } from "../../../json/value.js";
import type { Rule } from "../rule.js";
import type { Subject } from "../subject.js";
import { quote } from "../words.js";

export const duplicateName: Rule<Subject> = {
  id: "duplicate-name",
  severity: "error",
  owner: "A2A, MCP",
  why: "Skills are called by id and tools by name. Of two that share one, a client keeps either.",
  example: {
    of: "tool list",
    bad: { tools: [tool("find_book"), tool("find_book")] },
    good: { tools: [tool("find_book"), tool("find_author")] },
  },
  check({ spec }, report) {
    const [entries, noun, key, standard] =
      spec.kind === "card" ? [spec.skills, "skill", "id", "A2A"] : [spec.tools, "tool", "name", "MCP"];
    const seen = new Set<string>();
    for (const { json, path } of entries) {
      const name = asString(json[key]);
      if (!name) continue;
      if (seen.has(name)) {
        report({
          path: [...path, key],
          message: `Another ${noun} already has the ${key} ${quote(name)}. ${standard} requires each to be unique, and callers would reach only one of them.`,
          remedy: `Give this ${noun} its own ${key}, or delete it.`,
        });
      }
      seen.add(name);
    }
  },
};

function tool(name: string): { name: string; inputSchema: { type: string } } {
  return { name, inputSchema: { type: "object" } };
}
