import { SCHEME_KINDS, SCHEME_WRAPPERS, type SchemeKind } from "../security.js";

/** The keys that a migration understands: those of 1.0, and the older ones that it moves. */
export type Shape = "string" | "array" | "any" | { items: Shape } | { values: Shape } | Fields;

export interface Fields {
  fields: Record<string, Shape>;
  /** Other names for fields, which are no misspellings. */
  aliases?: Record<string, string>;
}

/** The URLs that each OAuth flow must have. The two deprecated flows need none. */
export const FLOW_URLS = new Map([
  ["authorizationCode", ["authorizationUrl", "tokenUrl"]],
  ["clientCredentials", ["tokenUrl"]],
  ["deviceCode", ["deviceAuthorizationUrl", "tokenUrl"]],
]);

export const SCHEME_FIELDS: Record<SchemeKind, string[]> = {
  apiKey: ["description", "location", "name"],
  http: ["description", "scheme", "bearerFormat"],
  oauth2: ["description", "flows", "oauth2MetadataUrl"],
  openIdConnect: ["description", "openIdConnectUrl"],
  mutualTLS: ["description"],
};

function all(shape: Shape, names: readonly string[]): Record<string, Shape> {
  return Object.fromEntries(names.map((name) => [name, shape]));
}

const strings = (...names: string[]): Record<string, Shape> => all("string", names);
const flow = (...names: string[]): Shape => ({ fields: all("any", [...names, "refreshUrl", "scopes"]) });

const FLOWS: Shape = {
  fields: {
    authorizationCode: flow("authorizationUrl", "tokenUrl", "pkceRequired"),
    clientCredentials: flow("tokenUrl"),
    deviceCode: flow("deviceAuthorizationUrl", "tokenUrl"),
    implicit: flow("authorizationUrl"),
    password: flow("tokenUrl"),
  },
};

const FLAT_SCHEME: Fields = {
  fields: { ...strings("type", ...Object.values(SCHEME_FIELDS).flat()), flows: FLOWS },
  aliases: { in: "location" },
};

const WRAPPERS = SCHEME_KINDS.map((kind) => SCHEME_WRAPPERS[kind]);
const SCHEME: Shape = { ...FLAT_SCHEME, fields: { ...FLAT_SCHEME.fields, ...all(FLAT_SCHEME, WRAPPERS) } };

const AUTHENTICATION: Shape = {
  items: { ...FLAT_SCHEME, fields: { schemes: { items: FLAT_SCHEME }, required: "any", ...FLAT_SCHEME.fields } },
};

const INTERFACES: Shape = {
  items: {
    fields: strings("url", "protocolBinding", "protocolVersion", "tenant"),
    aliases: { transport: "protocolBinding" },
  },
};

const SKILL: Shape = {
  fields: {
    ...strings("id", "name", "description"),
    ...all("array", ["tags", "examples", "inputModes", "outputModes", "securityRequirements"]),
    security: "any",
  },
};

const CAPABILITIES: Shape = {
  fields: {
    ...all("any", ["streaming", "pushNotifications", "extendedAgentCard"]),
    extensions: { items: { fields: all("any", ["uri", "description", "required", "params"]) } },
  },
  aliases: { supportsAuthenticatedExtendedCard: "extendedAgentCard" },
};

export const CARD: Shape = {
  fields: {
    ...strings("$schema", "name", "description", "version", "documentationUrl", "iconUrl"),
    ...all("array", ["defaultInputModes", "defaultOutputModes", "securityRequirements", "signatures"]),
    supportedInterfaces: INTERFACES,
    provider: { fields: strings("organization", "url"), aliases: { name: "organization" } },
    capabilities: CAPABILITIES,
    securitySchemes: { values: SCHEME },
    skills: { items: SKILL },

    ...strings("url", "protocolVersion", "preferredTransport"),
    ...all("any", ["security", "supportsAuthenticatedExtendedCard"]),
    additionalInterfaces: INTERFACES,
    authentication: AUTHENTICATION,
  },
  aliases: { supportsExtendedAgentCard: "supportsAuthenticatedExtendedCard" },
};

/** A word without its letter case and punctuation. */
export function bare(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, "");
}
