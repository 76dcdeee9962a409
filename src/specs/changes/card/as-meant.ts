import { asArray, asObject, isObject, type JsonObject, type JsonValue } from "../../../json/value.js";
import { type Card, readCard } from "../../a2a/card.js";
import { readRequirements, requirementsKeys } from "../../a2a/security.js";

/** The keys below these are names that an author chose. */
const NAMED_BY_AUTHOR = new Set(["securitySchemes", "security", "securityRequirements", "schemes", "scopes"]);
const FREE_FORM = new Set(["params", "header"]);

/** How the fields of A2A that have several words look. Any other key keeps its spelling, for a message to show. */
const FIELD =
  /^security|(?:Modes|Interfaces|Url|Card|Scheme|Code|Credentials|Transport|Binding|Notifications|History)$|^(?:protocolVersion|bearerFormat|pkceRequired)$/;

/**
 * The cards that their author meant, so that mending a snake_case key or a key of another version changes nothing.
 * Clients ignore the other version's key for requirements, so a change that brings it in is not forgiven.
 */
export function asMeant(before: Card, after: Card): [before: Card, after: Card] {
  const [old, now] = [before, after].map(({ json }) => readCard(asObject(respell(json, "")))) as [Card, Card];
  const mended = withOwnKey(old);
  return [withAuthentication(mended), withAuthentication(mended === old ? now : withOwnKey(now))];
}

/** The same card, when all its requirements are under its own version's key. */
function withOwnKey(card: Card): Card {
  const [key, otherKey] = requirementsKeys(card.format);
  const isWrong = (owner: JsonObject): boolean => owner[key] === undefined && owner[otherKey] !== undefined;
  if (![card, ...card.skills].some(({ json }) => isWrong(json))) return card;
  const mend = (owner: JsonObject): JsonObject => (isWrong(owner) ? { ...owner, [key]: owner[otherKey] ?? [] } : owner);
  return readCard({
    ...mend(card.json),
    skills: asArray(card.json.skills).map((skill) => (isObject(skill) ? mend(skill) : skill)),
  });
}

/** As in a migration, the legacy key counts in any version. */
function withAuthentication(card: Card): Card {
  const { authentication, [requirementsKeys(card.format)[0]]: stated } = card.json;
  if (stated !== undefined || !authentication) return card;
  return { ...card, requirements: readRequirements({ authentication }, [], "a2a-legacy") };
}

function respell(value: JsonValue, parent: string): JsonValue {
  if (Array.isArray(value)) return value.map((item) => respell(item, parent));
  if (!isObject(value) || FREE_FORM.has(parent)) return value;
  const isNamed = NAMED_BY_AUTHOR.has(parent);
  const members = Object.entries(value).map(([key, member]) => {
    const meant = key.replace(/(?<=[a-z\d])_([a-z])/g, (_, letter: string) => letter.toUpperCase());
    const name = !isNamed && FIELD.test(meant) && !Object.hasOwn(value, meant) ? meant : key;
    return [name, respell(member, isNamed && name !== "schemes" ? "" : name)];
  });
  return Object.fromEntries(members);
}
