import type { RuleInfo } from "../../common/rule.js";

export const unusedSetting: RuleInfo = {
  id: "unused-setting",
  severity: "warning",
  owner: "specgate",
  why: "An entry of `specs` that matches no file is usually a slip, or what a moved file left behind.",
  example: {
    of: "config",
    bad: "specs: { agentcard.json: { trim: true } }",
    good: "specs: { agent-card.json: { trim: true } }",
  },
};
