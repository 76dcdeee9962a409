import type { RuleInfo } from "../../common/rule.js";

export const duplicateService: RuleInfo = {
  id: "duplicate-service",
  severity: "warning",
  owner: "Agent Registry",
  why: "A URL and an id each belong to one service. Identical copies of a spec are one service, and are fine. Once a destination is configured it is an error, whatever `rules` says.",
  example: {
    of: "situation",
    bad: "Two different cards with one endpoint.",
    good: 'One of them has its own endpoint, or "register: false" in specgate.yml.',
  },
};
