import { isDeepStrictEqual } from "node:util";
import validators from "../../../generated/specs.cjs";
import type { JsonEdit } from "../../../json/edit-types.js";
import { asArray, asString, isObject, type JsonObject, type JsonPath, objectsIn } from "../../../json/value.js";
import type { FieldSchema } from "../../common/faults.js";
import { homeOf } from "../../common/rules/unknown-key.js";
import { quote } from "../../common/words.js";
import { OLD_EXTENDED_CARD } from "../leftovers.js";
import { ADDRESS, type Form, type Interview, isEmpty, LIST, splitList, TEXT } from "./interview.js";

type Required = [field: string, what: string, form: Form][];

const OF_CARD: Required = [
  ["name", "a name", TEXT],
  ["description", "a description of what the agent does", TEXT],
  ["version", "the agent's own version, such as 1.0.0", TEXT],
  ["defaultInputModes", "the media types that the agent takes, such as text/plain", LIST],
  ["defaultOutputModes", "the media types that the agent gives, such as text/plain", LIST],
];
const OF_PROVIDER: Required = [
  ["organization", "the name of its organization", TEXT],
  ["url", "the address of its website", ADDRESS],
];
const OF_SKILL: Required = [
  ["id", "an id", TEXT],
  ["name", "a name", TEXT],
  ["description", "a description of what it does", TEXT],
  ["tags", "the keywords that it is found by", LIST],
];

/** Moves a capability from the top of the card to its place, unless that is taken. */
export function* gatherCapabilities(card: JsonObject): Iterable<JsonEdit> {
  const { capabilities = {} } = card;
  if (!isObject(capabilities)) return;
  const strays = Object.entries(card).filter(
    ([key, value]) => homeOf(key, value, validators.card10.schema as FieldSchema) && capabilities[key] === undefined,
  );
  for (const [key, value] of strays) {
    yield { op: "remove", path: [key] };
    if (card.capabilities) yield { op: "set", path: ["capabilities", key], value };
  }
  if (strays.length > 0 && !card.capabilities)
    yield { op: "set", path: ["capabilities"], value: Object.fromEntries(strays) };
}

export function* migrateCapabilities(card: JsonObject, interview: Interview): Iterable<JsonEdit> {
  const { capabilities, supportsAuthenticatedExtendedCard: extended } = card;
  if (extended !== undefined) yield { op: "remove", path: OLD_EXTENDED_CARD };
  const moved: JsonObject = isEmpty(extended) ? {} : { extendedAgentCard: extended ?? null };

  if (!isObject(capabilities)) {
    if (!isEmpty(capabilities)) interview.drop(["capabilities"], capabilities);
    yield { op: "set", path: ["capabilities"], value: moved };
  } else if (moved.extendedAgentCard === undefined) return;
  else if (isEmpty(capabilities.extendedAgentCard)) {
    yield { op: "set", path: ["capabilities", "extendedAgentCard"], value: moved.extendedAgentCard };
  } else if (!isDeepStrictEqual(capabilities.extendedAgentCard, extended)) interview.drop(OLD_EXTENDED_CARD, extended);
}

/** Makes the objects that `askForMissing` then fills. A bare word is the name of a provider or a skill. */
export function* makeObjects(card: JsonObject): Iterable<JsonEdit> {
  if (asString(card.provider)) yield { op: "wrap", path: ["provider"], key: "organization" };
  if (isEmpty(card.skills)) yield { op: "set", path: ["skills"], value: [{}] };
  for (const [index, skill] of asArray(card.skills).entries()) {
    if (typeof skill === "string") yield { op: "wrap", path: ["skills", index], key: "name" };
  }
}

/** Asks for what 1.0 requires and the card lacks. A value of the wrong type is left for the check to report. */
export function* askForMissing(card: JsonObject, interview: Interview): Iterable<JsonEdit> {
  function* fill(owner: JsonObject, required: Required, who: string, path: JsonPath, topic = path): Iterable<JsonEdit> {
    for (const [field, what, form] of required) {
      const answer = isEmpty(owner[field]) && interview.ask([...topic, field], `${who} lacks ${what}.`, form);
      if (answer) yield { op: "set", path: [...path, field], value: form === LIST ? splitList(answer) : answer };
    }
  }
  yield* fill(card, OF_CARD, "The card", []);
  if (isObject(card.provider)) yield* fill(card.provider, OF_PROVIDER, "The provider", ["provider"]);

  const labels = new Set<string>();
  for (const { value, path } of objectsIn(card.skills, ["skills"])) {
    const id = asString(value.id);
    const label = id && !labels.has(id) ? id : String(path[1]);
    labels.add(label);
    const name = id || asString(value.name);
    const who = name ? `Skill ${quote(name)}` : `A card needs at least one skill, and skill ${label}`;
    yield* fill(value, OF_SKILL, who, path, ["skills", label]);
  }
}
