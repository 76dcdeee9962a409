import { fillText, placeholdersIn } from "../placeholders.js";
import type { Rule } from "../rule.js";
import type { Subject } from "../subject.js";
import { quote } from "../words.js";

export const invalidServiceId: Rule<Subject> = {
  id: "invalid-service-id",
  severity: "error",
  owner: "Agent Registry",
  locked: true,
  why: "The config's `id` must still be a valid service id once its variables are filled.",
  example: {
    of: "situation",
    bad: "`id: shelf-${STAGE}`, with `STAGE=Prod_EU`.",
    good: "The same, with `STAGE=prod-eu`.",
  },
  check({ policy: { id, vars } }, report) {
    if (id === undefined) return;
    const filled = fillText(id, vars);
    if (placeholdersIn(filled).length > 0 || /^[a-z][a-z0-9-]{2,61}[a-z0-9]$/.test(filled)) return;
    report({
      path: [],
      message: `The config's "id" for this file, ${quote(id)}, is no valid service id once filled.`,
      remedy: "Use 4 to 63 of a-z, 0-9 and -, starting with a letter and not ending with a hyphen.",
    });
  },
};
