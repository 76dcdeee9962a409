import { placeOf } from "../../common/naming.js";
import { listOf } from "../../common/words.js";
import type { CardRule } from "../card-rule.js";
import { unsignedPaths } from "../signature/content.js";

export const unsignedField: CardRule = {
  id: "unsigned-field",
  severity: "warning",
  owner: "A2A SDKs",
  why: "The official SDKs drop keys that 1.0 does not define before they verify, so anyone can add or change such a key and the signature still holds.",
  example: { of: "signed card", bad: { pricing: "free" }, good: {} },
  check({ spec: card }, report) {
    const paths = card.format === "a2a-1.0" ? unsignedPaths(card) : [];
    if (paths.length === 0) return;
    const places = listOf(paths.map((path) => placeOf(card, path)));
    report({
      path: ["signatures"],
      message: `The card is signed, but the official SDKs leave ${places} out of what they verify. Anyone could change that part unnoticed.`,
      remedy: "Remove what A2A 1.0 does not define, then sign the card again.",
    });
  },
};
