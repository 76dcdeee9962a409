import { quote } from "../../common/words.js";
import type { CardRule } from "../card-rule.js";

export const apiKeyInQuery: CardRule = {
  id: "api-key-in-query",
  severity: "warning",
  owner: "specgate",
  why: "Proxies and servers write query strings to their logs.",
  example: {
    of: "card",
    bad: { securitySchemes: { staff: { apiKeySecurityScheme: { location: "query", name: "key" } } } },
    good: { securitySchemes: { staff: { apiKeySecurityScheme: { location: "header", name: "X-API-Key" } } } },
  },
  check({ spec: card }, report) {
    for (const { name, path, fields, location } of card.schemes) {
      if (location !== "query") continue;
      report({
        path: [...path, "location" in fields ? "location" : "in"],
        message: `Security scheme ${quote(name)} sends its API key in the query, which proxies and servers log.`,
        remedy: 'Have the server read it from a header, and write "header".',
      });
    }
  },
};
