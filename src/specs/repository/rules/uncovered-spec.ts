import type { RuleInfo } from "../../common/rule.js";

export const uncoveredSpec: RuleInfo = {
  id: "uncovered-spec",
  severity: "notice",
  owner: "specgate",
  why: "Most public cards are not called `agent-card.json`. A changed file that looks like a spec, but that no name or glob covers, would otherwise pass unseen.",
  example: {
    of: "situation",
    bad: "A card saved as agents/shelf.json.",
    good: 'The same, with `files: ["agents/*.json"]`.',
  },
};
