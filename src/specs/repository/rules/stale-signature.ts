import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "../../../json/value.js";
import { signable } from "../../a2a/signature/content.js";
import type { Rule } from "../../common/rule.js";
import type { Comparison } from "../comparison.js";

const signed = (version: string, signature: string): JsonObject => ({
  version,
  signatures: [{ protected: "eyJhbGciOiJFUzI1NiIsImtpZCI6ImsifQ", signature }],
});

export const staleSignature: Rule<Comparison> = {
  id: "stale-signature",
  severity: "error",
  owner: "A2A",
  why: "A card that changed while its signature did not no longer verifies. With `jwks` in the config, the signature itself is checked instead.",
  example: { of: "card", before: signed("1.4.0", "b2xk"), bad: signed("1.5.0", "b2xk"), good: signed("1.5.0", "bmV3") },
  check({ before, after }, report) {
    if (before?.kind !== "card" || after?.kind !== "card" || !after.signed) return;
    if (!isDeepStrictEqual(before.json.signatures, after.json.signatures)) return;
    if (isDeepStrictEqual(signable(before), signable(after))) return;
    report({
      path: ["signatures"],
      message: "The card changed but its signature did not, so A2A clients that verify it will refuse it.",
      remedy: "Sign the card again.",
    });
  },
};
