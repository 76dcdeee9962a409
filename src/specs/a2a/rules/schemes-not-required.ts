import { listOf, quote } from "../../common/words.js";
import type { CardRule } from "../card-rule.js";

const isRequirementKey = (key: unknown): boolean => key === "security" || key === "securityRequirements";

export const schemesNotRequired: CardRule = {
  id: "schemes-not-required",
  severity: "warning",
  owner: "A2A",
  why: "Declaring a scheme does not ask for it. Clients send credentials only for a requirement.",
  example: { of: "card", bad: {}, good: { securityRequirements: [{ schemes: { staff: { list: [] } } }] } },
  check({ spec: card, faults }, report) {
    const [first] = card.schemes;
    if (!first || [card, ...card.skills].some(({ requirements }) => requirements.length > 0)) return;
    // A requirement that cannot be read is the cause.
    if (faults.some(({ path, meant }) => [path[0], path[2], meant?.name].some(isRequirementKey))) return;
    const name = quote(first.name);
    const [key, value] =
      card.format === "a2a-1.0"
        ? ["securityRequirements", `[{ "schemes": { ${name}: { "list": [] } } }]`]
        : ["security", `[{ ${name}: [] }]`];
    report({
      path: ["securitySchemes"],
      about: [key],
      message: `The card declares ${listOf(card.schemes.map((scheme) => quote(scheme.name)))} but requires no scheme, so A2A clients call it without credentials.`,
      remedy: `Add "${key}": ${value}. If signing in is optional, add {} to that list.`,
    });
  },
};
