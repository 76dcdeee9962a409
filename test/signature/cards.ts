import { CARD } from "../support/peers/agent.js";

export { CARD };

const url = "https://login.example.com/oauth";
const oauth = (flows) => ({ oauth2SecurityScheme: { description: "OAuth", oauth2MetadataUrl: url, flows } });
const flow = { refreshUrl: url, scopes: { read: "Read" } };
const securityRequirements = [{ schemes: { code: { list: ["read"] } } }];

/** Every field of a 1.0 card, none at its default. */
export const FULL_CARD = {
  ...CARD,
  provider: { organization: "Harbour office", url },
  documentationUrl: url,
  iconUrl: url,
  supportedInterfaces: [{ ...CARD.supportedInterfaces[0], tenant: "north" }],
  capabilities: {
    streaming: true,
    pushNotifications: true,
    extendedAgentCard: true,
    extensions: [{ uri: url, description: "조석", required: true, params: { 10: 1e21, 9: [0.1], any_key: "😀" } }],
  },
  securitySchemes: {
    key: { apiKeySecurityScheme: { description: "Key", location: "header", name: "X-Key" } },
    bearer: { httpAuthSecurityScheme: { description: "Token", scheme: "Bearer", bearerFormat: "JWT" } },
    open_id: { openIdConnectSecurityScheme: { description: "OpenID", openIdConnectUrl: url } },
    mtls: { mtlsSecurityScheme: { description: "Certificate" } },
    code: oauth({ authorizationCode: { ...flow, authorizationUrl: url, tokenUrl: url, pkceRequired: true } }),
    client: oauth({ clientCredentials: { ...flow, tokenUrl: url } }),
    device: oauth({ deviceCode: { ...flow, deviceAuthorizationUrl: url, tokenUrl: url } }),
    implicit: oauth({ implicit: { ...flow, authorizationUrl: url } }),
    password: oauth({ password: { ...flow, tokenUrl: url } }),
  },
  securityRequirements,
  skills: [{ ...CARD.skills[0], inputModes: ["text/plain"], outputModes: ["image/png"], securityRequirements }],
};

/** The path of every value below the root. */
export function pathsIn(value, path = []) {
  if (typeof value !== "object") return [];
  return Object.entries(value).flatMap(([key, child]) => [[...path, key], ...pathsIn(child, [...path, key])]);
}

/** A copy in which `change` has been given the parent and the key of `path`. */
export function edited(card, path, change) {
  const copy = JSON.parse(JSON.stringify(card));
  change(
    path.slice(0, -1).reduce((value, key) => value[key], copy),
    path.at(-1),
  );
  return copy;
}
