import type { RuleInfo } from "../../common/rule.js";

export const invalidConfig: RuleInfo = {
  id: "invalid-config",
  severity: "error",
  owner: "specgate",
  locked: true,
  why: "A setting that is misread would change the verdict in silence, so nothing is checked until the config is sound.",
  example: { of: "config", bad: "profil: spec", good: "profile: spec" },
};
