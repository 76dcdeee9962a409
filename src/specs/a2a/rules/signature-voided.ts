import type { CardRule } from "../card-rule.js";

export const signatureVoided: CardRule = {
  id: "signature-voided",
  severity: "error",
  owner: "A2A",
  locked: true,
  why: "A signature covers the card as it was signed. Filling a placeholder or trimming would register a card that no longer verifies.",
  example: { of: "situation", bad: "A signed card whose URL holds `${HOST}`.", good: "One signed card for each host." },
  check({ spec: card, filled, payload }, report) {
    const path = filled[0]?.path ?? payload.trimmed[0];
    if (!card.signed || !path) return;
    report({
      path,
      message: `The card is signed, and ${filled[0] ? "filling this placeholder" : "trimming this field"} would void its signature.`,
      remedy: "Write the card as it should be registered, then sign it.",
    });
  },
};
