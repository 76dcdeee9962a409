import { versionStepProblem } from "../../changes/version-step.js";
import type { Rule } from "../../common/rule.js";
import type { Comparison } from "../comparison.js";

export const versionStep: Rule<Comparison> = {
  id: "version-step",
  severity: "notice",
  owner: "semver",
  why: "Callers learn of a breaking change from the major version, or from the minor one before 1.0.0.",
  example: {
    of: "card",
    before: { version: "1.4.0", capabilities: { streaming: true } },
    bad: { version: "1.4.1", capabilities: {} },
    good: { version: "2.0.0", capabilities: {} },
  },
  check({ before, after, changes }, report) {
    const problem = before?.kind === "card" && after?.kind === "card" && versionStepProblem(before, after, changes);
    if (problem) report({ path: ["version"], ...problem });
  },
};
