import type { CardRule } from "../card-rule.js";
import { OLD_EXTENDED_CARD } from "../leftovers.js";

export const extendedCardWithoutAuth: CardRule = {
  id: "extended-card-without-auth",
  severity: "warning",
  owner: "A2A",
  why: "The extended card is for authenticated callers, who sign in by a scheme of the public card.",
  example: {
    of: "card",
    bad: { capabilities: { extendedAgentCard: true }, securitySchemes: {}, securityRequirements: [] },
    good: { capabilities: {}, securitySchemes: {}, securityRequirements: [] },
  },
  check({ spec: card }, report) {
    if (!card.capabilities.extendedAgentCard || card.schemes.length > 0) return;
    report({
      path: card.format === "a2a-1.0" ? ["capabilities", "extendedAgentCard"] : OLD_EXTENDED_CARD,
      about: ["securitySchemes"],
      covers: [["securitySchemes"]],
      message: "The card offers an extended card but no way to authenticate, which A2A requires for fetching it.",
      remedy: 'Declare a scheme in "securitySchemes", or switch the extended card off.',
    });
  },
};
