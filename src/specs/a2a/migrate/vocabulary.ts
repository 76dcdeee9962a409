import validators from "../../../generated/specs.cjs";
import { SCHEME_WRAPPERS, type SchemeKind } from "../security.js";

/** The part of a JSON Schema that says which keys there are. */
export interface Shape {
  type?: string;
  properties?: Record<string, Shape>;
  required?: string[];
  items?: Shape;
  additionalProperties?: Shape | false;
  /** Other names for properties, which are no misspellings. */
  aliases?: Record<string, string>;
}

const CARD_1_0 = validators.card10.schema as Shape;
const STRING: Shape = { type: "string" };
const ANY: Shape = {};

/** The shape of a field, or of each entry when the field is a list or a map. */
function entryOf(owner: Shape, field: string): Shape {
  const shape = owner.properties?.[field] ?? ANY;
  return shape.items ?? (shape.additionalProperties || shape);
}

function extend(shape: Shape, more: Record<string, Shape>, aliases = shape.aliases): Shape {
  return { type: "object", properties: { ...shape.properties, ...more }, aliases };
}

const WRAPPERS = Object.values(SCHEME_WRAPPERS);
const schemeIn = (wrapper: string): Shape => entryOf(entryOf(CARD_1_0, "securitySchemes"), wrapper);

export function fieldsOfScheme(kind: SchemeKind): string[] {
  return Object.keys(schemeIn(SCHEME_WRAPPERS[kind]).properties ?? {});
}

/** The URLs that each OAuth flow must have. The two deprecated flows need none, and are left out. */
export const FLOW_URLS = new Map(
  Object.entries(entryOf(schemeIn(SCHEME_WRAPPERS.oauth2), "flows").properties ?? {})
    .map(([flow, { required = [] }]) => [flow, required.filter((field) => field.endsWith("Url"))] as const)
    .filter(([, urls]) => urls.length > 0),
);

/** The fields of every kind of scheme at once, as 0.3 writes them. */
const FLAT_SCHEME = extend(
  { properties: { type: STRING } },
  Object.assign({}, ...WRAPPERS.map((wrapper) => schemeIn(wrapper).properties)),
  { in: "location" },
);
const SCHEME = extend(FLAT_SCHEME, Object.fromEntries(WRAPPERS.map((wrapper) => [wrapper, FLAT_SCHEME])));
const INTERFACE = extend(entryOf(CARD_1_0, "supportedInterfaces"), {}, { transport: "protocolBinding" });

/** Requirements come in several shapes, whose keys can be the names of schemes. */
const REQUIREMENTS = { securityRequirements: { type: "array" }, security: ANY };

/** The keys that a migration understands: those of 1.0, and the older ones that it moves. */
export const CARD = extend(
  CARD_1_0,
  {
    ...REQUIREMENTS,
    supportedInterfaces: { items: INTERFACE },
    provider: extend(entryOf(CARD_1_0, "provider"), {}, { name: "organization" }),
    capabilities: extend(
      entryOf(CARD_1_0, "capabilities"),
      {},
      { supportsAuthenticatedExtendedCard: "extendedAgentCard" },
    ),
    securitySchemes: { type: "object", additionalProperties: SCHEME },
    skills: { items: extend(entryOf(CARD_1_0, "skills"), REQUIREMENTS) },

    url: STRING,
    protocolVersion: STRING,
    preferredTransport: STRING,
    additionalInterfaces: { items: INTERFACE },
    supportsAuthenticatedExtendedCard: ANY,
    authentication: { items: extend(FLAT_SCHEME, { schemes: { items: FLAT_SCHEME }, required: ANY }) },
  },
  { supportsExtendedAgentCard: "supportsAuthenticatedExtendedCard" },
);
