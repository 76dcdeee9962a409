import type { CardRule } from "../card-rule.js";

export const noAuthentication: CardRule = {
  id: "no-authentication",
  severity: "notice",
  owner: "A2A",
  why: "Clients send no credentials to an agent that declares no scheme. A legacy card should say so in `authentication`, so there it is a warning.",
  example: {
    of: "card",
    bad: {},
    good: {
      securitySchemes: { staff: { httpAuthSecurityScheme: { scheme: "Bearer" } } },
      securityRequirements: [{ schemes: { staff: { list: [] } } }],
    },
  },
  check({ spec: card }, report) {
    if (card.schemes.length > 0 || card.requirements.some(({ schemes }) => schemes.length > 0)) return;
    const isSilent = card.json.authentication === undefined && card.json.securitySchemes === undefined;
    report({
      path: [],
      about: ["securitySchemes"],
      severity: card.format === "a2a-legacy" && isSilent ? "warning" : "notice",
      message: "The card declares no authentication, so A2A clients call the agent without credentials.",
      remedy: 'If it needs any, declare them in "securitySchemes" and require them.',
    });
  },
};
