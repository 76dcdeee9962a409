import type { Rule } from "../../common/rule.js";
import type { TextSubject } from "../text-subject.js";

export const notASpec: Rule<TextSubject> = {
  id: "not-a-spec",
  severity: "error",
  owner: "specgate",
  locked: true,
  why: "A file that is named like a spec, or that you named, must not pass unchecked.",
  example: { of: "text", bad: '"coming soon"', good: '{ "tools": [] }' },
  check({ document, spec }, report) {
    if (document.value === undefined || spec) return;
    report({
      path: [],
      message: "The file is JSON, but neither an A2A agent card nor an MCP tool list.",
      remedy:
        'A card is an object with "name", "supportedInterfaces" and "skills"; a tool list is an object with "tools". If this is something else, add it to "ignore" in specgate.yml.',
    });
  },
};
