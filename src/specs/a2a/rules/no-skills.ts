import type { CardRule } from "../card-rule.js";

export const noSkills: CardRule = {
  id: "no-skills",
  severity: "error",
  owner: "A2A, Agent Registry",
  refusedByRegistry: true,
  why: "Agents are found by their skills. A2A 1.0 requires one, and Agent Registry refuses a card without any. Where neither applies it is a warning.",
  example: {
    of: "card",
    bad: { skills: [] },
    good: {
      skills: [{ id: "locate-book", name: "Locate a book", description: "Finds its shelf.", tags: ["library"] }],
    },
  },
  check({ spec: { format, json }, policy }, report) {
    const isAbsent = json.skills === undefined;
    if (!isAbsent && !(Array.isArray(json.skills) && json.skills.length === 0)) return;
    const isRefused = format !== "a2a-legacy" && policy.profile === "google";
    const isInvalid = format === "a2a-1.0" || (format === "a2a-0.3" && isAbsent);
    const harm = isRefused ? "Agent Registry refuses it" : isInvalid ? "it is not valid A2A" : "no search will find it";
    report({
      path: isAbsent ? [] : ["skills"],
      about: ["skills"],
      covers: [["skills"]],
      severity: isRefused || isInvalid ? "error" : "warning",
      message: `The card has no skills, so ${harm}.`,
      remedy: 'Add at least one to "skills", with "id", "name", "description" and "tags".',
    });
  },
};
