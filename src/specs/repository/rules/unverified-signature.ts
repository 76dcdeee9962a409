import type { RuleInfo } from "../../common/rule.js";

export const unverifiedSignature: RuleInfo = {
  id: "unverified-signature",
  severity: "error",
  owner: "A2A",
  why: "With `jwks` in the config, every card must carry a signature that one of those keys verifies. No key is ever fetched.",
  example: {
    of: "situation",
    bad: "A card that was edited after it was signed.",
    good: "The same card, signed again.",
  },
};
