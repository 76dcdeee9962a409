import { asObject, isObject, type JsonValue } from "../../../json/value.js";
import { type Card, readCard } from "../../a2a/card.js";
import { readLegacyWays } from "../../a2a/legacy-ways.js";
import { readRequirements, readSchemes } from "../../a2a/security.js";

/** The keys below these are names that an author chose. */
const NAMED_BY_AUTHOR = new Set(["securitySchemes", "security", "securityRequirements", "schemes", "scopes"]);
const FREE_FORM = new Set(["params", "header"]);

/** How the fields of A2A that have several words look. Any other key keeps its spelling, for a message to show. */
const FIELD =
  /^security|(?:Modes|Interfaces|Url|Card|Scheme|Code|Credentials|Transport|Binding|Notifications|History)$|^(?:protocolVersion|bearerFormat|pkceRequired)$/;

/** The card that its author meant, so that mending a snake_case key or a key of another version changes nothing. */
export function asMeant({ json, format }: Card): Card {
  const requirementsKey = format === "a2a-1.0" ? "securityRequirements" : "security";
  const card = readCard(asObject(respell(json, "", requirementsKey)));
  return card.json[requirementsKey] === undefined && card.json.authentication ? withAuthentication(card) : card;
}

function respell(value: JsonValue, parent: string, requirementsKey: string): JsonValue {
  if (Array.isArray(value)) return value.map((item) => respell(item, parent, requirementsKey));
  if (!isObject(value) || FREE_FORM.has(parent)) return value;
  const isNamed = NAMED_BY_AUTHOR.has(parent);
  const members = Object.entries(value).map(([key, member]) => {
    const camel = key.replace(/(?<=[a-z\d])_([a-z])/g, (_, letter: string) => letter.toUpperCase());
    const meant = camel === "security" || camel === "securityRequirements" ? requirementsKey : camel;
    const name = !isNamed && FIELD.test(meant) && !Object.hasOwn(value, meant) ? meant : key;
    return [name, respell(member, isNamed && name !== "schemes" ? "" : name, requirementsKey)];
  });
  return Object.fromEntries(members);
}

/** Reads `authentication` in any version and in any of the shapes that a migration accepts. */
function withAuthentication(card: Card): Card {
  const { schemes, isOpen } = readLegacyWays(card.json.authentication);
  const names = [...schemes.map(({ name }) => name), ...(isOpen ? ["none"] : [])];
  const legacy = { securitySchemes: card.json.securitySchemes ?? {}, authentication: { schemes: names } };
  return {
    ...card,
    schemes: readSchemes(legacy),
    requirements: readRequirements(legacy, [], "a2a-legacy"),
  };
}
