import { asArray, type JsonObject, valueAt } from "../../../json/value.js";
import { quote } from "../../common/words.js";
import type { CardRule } from "../card-rule.js";

const requiring = (scope: string): JsonObject => ({
  securitySchemes: {
    staff: {
      oauth2SecurityScheme: {
        flows: {
          clientCredentials: { tokenUrl: "https://login.example.com/token", scopes: { read: "Read shelves." } },
        },
      },
    },
  },
  securityRequirements: [{ schemes: { staff: { list: [scope] } } }],
});

export const undeclaredScope: CardRule = {
  id: "undeclared-scope",
  severity: "warning",
  owner: "A2A",
  why: "A client asks the authorization server for the required scopes, and is refused one that does not exist.",
  example: { of: "card", bad: requiring("write"), good: requiring("read") },
  check({ spec: card }, report) {
    const withFlows = card.schemes.filter(({ flows }) => flows.length > 0);
    const declared = new Map(
      withFlows.map(({ name, flows }) => [name, new Set(flows.flatMap(({ scopes }) => scopes))]),
    );
    if (declared.size === 0) return;
    const required = [card, ...card.skills].flatMap(({ requirements }) =>
      requirements.flatMap(({ schemes }) => schemes),
    );
    for (const { name, scopesPath } of required) {
      for (const [index, scope] of asArray(valueAt(card.json, scopesPath)).entries()) {
        if (typeof scope !== "string" || declared.get(name)?.has(scope) !== false) continue;
        report({
          path: [...scopesPath, index],
          message: `The scope ${quote(scope)} is required, but no flow of security scheme ${quote(name)} declares it, so clients may be refused a token.`,
          remedy: 'Add it to the flow\'s "scopes", or mend its spelling.',
        });
      }
    }
  },
};
