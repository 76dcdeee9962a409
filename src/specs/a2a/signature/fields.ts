/**
 * The fields of a 1.0 card as a2a.proto declares them, as far as signing depends on it. A field is KEPT whatever its
 * value (it is required, or marked `optional`), or is left out of what is signed while it holds its default.
 */
export interface Field {
  kept?: true;
  /** Set for a message, and for a list or a map of messages. */
  fields?: Fields;
  container?: "list" | "map";
}

export type Fields = Readonly<Record<string, Field>>;

const KEPT: Field = { kept: true };
const PLAIN: Field = {};

/** Protobuf tells an empty message from an absent one. */
function message(fields: Fields): Field {
  return { kept: true, fields };
}

const REQUIREMENTS: Field = {
  container: "list",
  fields: { schemes: { container: "map", fields: { list: PLAIN } } },
};

const FLOWS: Fields = {
  authorizationCode: message({
    authorizationUrl: KEPT,
    tokenUrl: KEPT,
    refreshUrl: PLAIN,
    scopes: KEPT,
    pkceRequired: PLAIN,
  }),
  clientCredentials: message({ tokenUrl: KEPT, refreshUrl: PLAIN, scopes: KEPT }),
  deviceCode: message({ deviceAuthorizationUrl: KEPT, tokenUrl: KEPT, refreshUrl: PLAIN, scopes: KEPT }),
  implicit: message({ authorizationUrl: PLAIN, refreshUrl: PLAIN, scopes: PLAIN }),
  password: message({ tokenUrl: PLAIN, refreshUrl: PLAIN, scopes: PLAIN }),
};

const SCHEME: Fields = {
  apiKeySecurityScheme: message({ description: PLAIN, location: KEPT, name: KEPT }),
  httpAuthSecurityScheme: message({ description: PLAIN, scheme: KEPT, bearerFormat: PLAIN }),
  oauth2SecurityScheme: message({ description: PLAIN, flows: message(FLOWS), oauth2MetadataUrl: PLAIN }),
  openIdConnectSecurityScheme: message({ description: PLAIN, openIdConnectUrl: KEPT }),
  mtlsSecurityScheme: message({ description: PLAIN }),
};

const SKILL: Fields = {
  id: KEPT,
  name: KEPT,
  description: KEPT,
  tags: KEPT,
  examples: PLAIN,
  inputModes: PLAIN,
  outputModes: PLAIN,
  securityRequirements: REQUIREMENTS,
};

export const CARD_FIELDS: Fields = {
  name: KEPT,
  description: KEPT,
  version: KEPT,
  documentationUrl: KEPT,
  iconUrl: KEPT,
  provider: message({ organization: KEPT, url: KEPT }),
  supportedInterfaces: {
    kept: true,
    container: "list",
    fields: { url: KEPT, protocolBinding: KEPT, protocolVersion: KEPT, tenant: PLAIN },
  },
  capabilities: message({
    streaming: KEPT,
    pushNotifications: KEPT,
    extendedAgentCard: KEPT,
    extensions: { container: "list", fields: { uri: PLAIN, description: PLAIN, required: PLAIN, params: KEPT } },
  }),
  securitySchemes: { container: "map", fields: SCHEME },
  securityRequirements: REQUIREMENTS,
  defaultInputModes: KEPT,
  defaultOutputModes: KEPT,
  skills: { kept: true, container: "list", fields: SKILL },
};
