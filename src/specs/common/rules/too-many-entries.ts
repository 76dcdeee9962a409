import type { Rule } from "../rule.js";
import type { Subject } from "../subject.js";
import { count } from "../words.js";

const MOST = 100;

export const tooManyEntries: Rule<Subject> = {
  id: "too-many-entries",
  severity: "error",
  owner: "Agent Registry",
  refusedByRegistry: true,
  why: "Agent Registry takes at most 100 skills for an agent, and 100 tools for a server.",
  example: { of: "situation", bad: "One server with 140 tools.", good: "Two servers with 70 tools each." },
  check({ spec, policy }, report) {
    const [entries, noun] = spec.kind === "card" ? [spec.skills, "skill"] : [spec.tools, "tool"];
    if (policy.profile !== "google" || entries.length <= MOST) return;
    report({
      path: spec.kind === "card" ? ["skills"] : spec.toolsPath,
      message: `The file has ${count(entries.length, noun)}, but Agent Registry takes at most ${MOST}.`,
      remedy: "Split it into several specs.",
    });
  },
};
