import type { RuleInfo } from "../../common/rule.js";

export const loosenedConfig: RuleInfo = {
  id: "loosened-config",
  severity: "warning",
  owner: "specgate",
  locked: true,
  why: "A pull request may loosen the config, but never unseen. Each spec or blocking finding that its change hides is reported.",
  example: {
    of: "situation",
    bad: 'A pull request breaks a card and adds it to "ignore".',
    good: "A pull request mends the card.",
  },
};
