import { asObject, isObject, type JsonValue } from "../../../json/value.js";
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
  const [key, otherKey] = requirementsKeys(before.format);
  const wasWrong = [before, ...before.skills].some(
    ({ json }) => json[key] === undefined && json[otherKey] !== undefined,
  );
  return [reread(before, true), reread(after, wasWrong)];
}

function reread({ json, format }: Card, forgivesKey: boolean): Card {
  const [key] = requirementsKeys(format);
  const card = readCard(asObject(respell(json, "", forgivesKey ? key : undefined)));
  const { authentication } = card.json;
  if (card.json[key] !== undefined || !authentication) return card;
  // As in a migration, the legacy key counts in any version.
  return { ...card, requirements: readRequirements({ authentication }, [], "a2a-legacy") };
}

function respell(value: JsonValue, parent: string, requirementsKey: string | undefined): JsonValue {
  if (Array.isArray(value)) return value.map((item) => respell(item, parent, requirementsKey));
  if (!isObject(value) || FREE_FORM.has(parent)) return value;
  const isNamed = NAMED_BY_AUTHOR.has(parent);
  const members = Object.entries(value).map(([key, member]) => {
    const camel = key.replace(/(?<=[a-z\d])_([a-z])/g, (_, letter: string) => letter.toUpperCase());
    const meant = camel === "security" || camel === "securityRequirements" ? (requirementsKey ?? camel) : camel;
    const name = !isNamed && FIELD.test(meant) && !Object.hasOwn(value, meant) ? meant : key;
    return [name, respell(member, isNamed && name !== "schemes" ? "" : name, requirementsKey)];
  });
  return Object.fromEntries(members);
}
