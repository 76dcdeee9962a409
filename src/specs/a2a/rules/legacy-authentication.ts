import { standardOf } from "../../common/naming.js";
import { registryRefusesUnknownKeys } from "../../common/rules/unknown-key.js";
import type { CardRule } from "../card-rule.js";

const PATH = ["authentication"];

export const legacyAuthentication: CardRule = {
  id: "legacy-authentication",
  severity: "warning",
  owner: "A2A",
  refusedByRegistry: true,
  why: "`authentication` left A2A in 0.2. Clients ignore it and send no credentials. In a 1.0 card Agent Registry refuses it, so there it is an error.",
  example: { of: "0.3 card", bad: { authentication: { schemes: ["bearer"] } }, good: {} },
  check(subject, report) {
    const card = subject.spec;
    if (card.format === "a2a-legacy" || card.json.authentication === undefined) return;
    const isRefused = registryRefusesUnknownKeys(subject);
    report({
      path: PATH,
      covers: [PATH],
      severity: isRefused ? "error" : "warning",
      message: `The card has the legacy key "authentication", which ${standardOf(card)} does not define. ${isRefused ? "Agent Registry refuses the card" : "Clients ignore it, and learn nothing from it about signing in"}.`,
      remedy: 'Declare and require the scheme through "securitySchemes". "specgate migrate" does that.',
    });
  },
};
