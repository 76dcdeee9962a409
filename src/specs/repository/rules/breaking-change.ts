import type { Rule } from "../../common/rule.js";
import type { Comparison } from "../comparison.js";

export const breakingChange: Rule<Comparison> = {
  id: "breaking-change",
  severity: "warning",
  owner: "specgate",
  why: "A valid file can still break every caller. Set this rule to `error` to make such a change block.",
  example: {
    of: "parameters",
    before: { title: { type: "string" } },
    bad: { title: { type: "string", maxLength: 20 } },
    good: { title: { type: "string" }, author: { type: "string" } },
  },
  check({ changes }, report) {
    for (const { impact, message, path, subject } of changes) {
      if (impact !== "breaking") continue;
      report({
        path,
        // What was removed has no place in the file to be known by.
        about: [subject?.name ?? "", message],
        message: `${message.replace(/\.$/, "")}. This breaks callers that rely on the old version.`,
        remedy: "Keep the old form beside the new one, or tell the callers before you merge.",
      });
    }
  },
};
