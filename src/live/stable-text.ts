import { asObject, asString, isObject, type JsonValue } from "../json/value.js";

/** One order for cards, tools and schemas: what a thing is, then its parts. Other keys follow, sorted. */
const LEADING_KEYS = `
  $schema $id $ref id uri name title type description version organization url protocolBinding transport
  preferredTransport protocolVersion supportedInterfaces additionalInterfaces provider documentationUrl iconUrl
  capabilities authentication securitySchemes securityRequirements security defaultInputModes defaultOutputModes skills
  tags examples inputSchema outputSchema annotations readOnlyHint destructiveHint idempotentHint openWorldHint
  enum items properties required additionalProperties minimum maximum minLength maxLength minItems maxItems
`
  .trim()
  .split(/\s+/);
const RANKS = new Map(LEADING_KEYS.map((key, rank) => [key, rank]));

/** Their keys are names that an author chose, so a parameter called "type" gets no special place. */
const NAME_MAPS = new Set(["properties", "$defs", "definitions", "securitySchemes", "schemes", "scopes"]);

/**
 * The text of a pulled file, the same however the server orders its keys and its tools. Parameters are sorted too:
 * their order means nothing, and a server that keeps them in a hash map changes it on each start.
 */
export function stableText(json: JsonValue): string {
  const tools = sortedTools(json)?.map(({ item }) => item);
  return `${JSON.stringify(withOrderedKeys(tools ? { ...asObject(json), tools } : json), null, 2)}\n`;
}

export interface Placed {
  item: JsonValue;
  /** Its place before sorting. */
  index: number;
  name: string;
}

/** Undefined for a card, whose arrays all keep their order. */
export function sortedTools(json: JsonValue): Placed[] | undefined {
  const { tools, skills } = asObject(json);
  return Array.isArray(tools) && skills === undefined ? sortedBy("name", tools) : undefined;
}

/** By that key of each item, and by content where it repeats or is missing. A string is its own name. */
export function sortedBy(key: string, items: JsonValue[]): Placed[] {
  return items
    .map((item, index) => ({
      item,
      index,
      name: asString(item) ?? asString(asObject(item)[key]) ?? "",
      text: JSON.stringify(withOrderedKeys(item)),
    }))
    .sort((a, b) => compare(a.name, b.name) || compare(a.text, b.text));
}

function withOrderedKeys(value: JsonValue, isNameMap = false): JsonValue {
  if (Array.isArray(value)) return value.map((item) => withOrderedKeys(item));
  if (!isObject(value)) return value;
  const rank = (key: string): number => (isNameMap ? 0 : (RANKS.get(key) ?? RANKS.size));
  return Object.fromEntries(
    Object.entries(value)
      .sort(([a], [b]) => rank(a) - rank(b) || compare(a, b))
      .map(([key, child]) => [key, withOrderedKeys(child, !isNameMap && NAME_MAPS.has(key))]),
  );
}

/** By code unit, so that no locale has a say. */
function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
