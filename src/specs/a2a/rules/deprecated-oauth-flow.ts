import type { JsonObject } from "../../../json/value.js";
import { quote } from "../../common/words.js";
import type { CardRule } from "../card-rule.js";

const withFlow = (flow: string): JsonObject => ({
  securitySchemes: {
    staff: { oauth2SecurityScheme: { flows: { [flow]: { tokenUrl: "https://login.example.com/token", scopes: {} } } } },
  },
});

export const deprecatedOauthFlow: CardRule = {
  id: "deprecated-oauth-flow",
  severity: "warning",
  owner: "A2A",
  why: "The implicit flow exposes tokens in URLs, and the password flow hands the user's password to the client. A2A 1.0 deprecates both.",
  example: { of: "card", bad: withFlow("password"), good: withFlow("clientCredentials") },
  check({ spec: card }, report) {
    for (const scheme of card.schemes) {
      for (const { name, path } of scheme.flows) {
        if (name !== "implicit" && name !== "password") continue;
        report({
          path,
          message: `Security scheme ${quote(scheme.name)} uses the ${name} flow, which A2A 1.0 deprecates as unsafe.`,
          remedy: 'Use "authorizationCode" with PKCE for people, or "clientCredentials" for programs.',
        });
      }
    }
  },
};
