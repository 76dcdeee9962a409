import { isDeepStrictEqual } from "node:util";
import { itemsOf, type JsonObject, type JsonPath, type JsonValue } from "../../../json/value.js";
import { UserError } from "../../common/user-error.js";
import { quote } from "../../common/words.js";
import { flowsGranting, readWholeRequirement } from "../security.js";
import { dotted, type Interview, isEmpty, oneOf } from "./interview.js";

/** One way in: each scheme that it needs, with its scopes. */
export type Alternative = [scheme: string, scopes: JsonValue[]][];

/** Each scheme with several flows multiplies an alternative. */
const MOST_COMBINATIONS = 100;

/** The alternatives of a card or a skill, under either key and in either shape. */
export function alternativesOf(owner: JsonObject, path: JsonPath, interview: Interview): Alternative[] {
  const read = (key: string): Alternative[] =>
    isEmpty(owner[key]) ? [] : itemsOf(owner[key]).map((item) => readAlternative(item, [...path, key]));
  const current = read("securityRequirements");
  const older = read("security");
  if (current.length === 0) return older;
  const known = new Set(current.map(fingerprint));
  const extra = older.filter((alternative) => !known.has(fingerprint(alternative)));
  if (extra.length === 0) return current;
  const topic = [...path, "security"];
  const wanted = `${quote(dotted(topic))} allows a way in that "securityRequirements" beside it does not. Should it stay?`;
  if (interview.ask(topic, wanted, oneOf(["keep", "drop"])) === "keep") return [...current, ...extra];
  interview.homeless.push(topic);
  return current;
}

function fingerprint(alternative: Alternative): string {
  return alternative
    .map((part) => JSON.stringify(part))
    .sort()
    .join();
}

function readAlternative(item: JsonValue, path: JsonPath): Alternative {
  const entries = readWholeRequirement(typeof item === "string" ? { schemes: { [item]: [] } } : item);
  if (entries) return entries.map(([name, scopes]) => [name, itemsOf(scopes)]);
  throw new UserError(
    `${quote(dotted(path))} holds a requirement that cannot be read, and a guess could weaken authentication. ` +
      'Write it as {"schemes": {"NAME": {"list": ["SCOPE"]}}}, then migrate.',
  );
}

/** One of the schemes that stand for an older one, with the fields of its OAuth flow. */
export interface Split {
  name: string;
  fields: JsonObject;
}

/** Repeats an alternative for each scheme that one of its schemes was split into, and that can grant its scopes. */
export function expand(alternative: Alternative, splits: ReadonlyMap<string, Split[]>): Alternative[] {
  const choices = alternative.map(
    ([name, scopes]): Alternative =>
      flowsGranting(splits.get(name) ?? [{ name, fields: {} }], scopes).map((part) => [part.name, scopes]),
  );
  const total = choices.reduce((product, choice) => product * choice.length, 1);
  if (total === 1) return [choices.flat()];
  if (total > MOST_COMBINATIONS) {
    throw new UserError(
      `A requirement combines OAuth flows in over ${MOST_COMBINATIONS} ways, and 1.0 must list each. Remove the flows that no one uses, then migrate.`,
    );
  }
  return choices.reduce<Alternative[]>(
    (heads, choice) => heads.flatMap((head) => choice.map((part) => [...head, part])),
    [[]],
  );
}

/** Keeps what is already in the shape of 1.0 as it is written: an empty list or map may be left out there. */
export function writeRequirements(alternatives: readonly Alternative[], before: JsonValue | undefined): JsonValue[] {
  return alternatives.map((alternative, index) => {
    const write = (scopes: (list: JsonValue[]) => JsonObject): JsonObject => ({
      schemes: Object.fromEntries(alternative.map(([name, list]) => [name, scopes(list)])),
    });
    const terse = alternative.length === 0 ? {} : write((list): JsonObject => (list.length > 0 ? { list } : {}));
    return Array.isArray(before) && isDeepStrictEqual(before[index], terse) ? terse : write((list) => ({ list }));
  });
}
