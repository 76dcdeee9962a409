import { asString, isObject, itemsOf, type JsonPath, type JsonValue, type Located } from "../../json/value.js";

export interface DeclaredScheme {
  name: string;
  path: JsonPath;
  /** In the flat shape of 0.3, or wrapped as in 1.0. */
  value: JsonValue;
}

/** What a card's `authentication` says. */
export interface LegacyWays {
  /** Alternatives, each named as the card spells it. */
  schemes: DeclaredScheme[];
  /** Whether a caller may also come with no credentials. */
  isOpen: boolean;
  /** The keys whose meaning is in neither of those. */
  unread: Located<JsonValue>[];
}

const PATH = ["authentication"];

/** Reads `{"schemes": ["bearer"]}`, and what people write in its place: a bare word, a bare list, 0.3 schemes. */
export function readLegacyWays(authentication: JsonValue | undefined): LegacyWays {
  if (!isObject(authentication)) return readWays(authentication, PATH);
  const { required, schemes, ...rest } = authentication;
  const isScheme = schemes === undefined && (rest.type ?? rest.scheme) !== undefined;
  const ways = isScheme ? readWays(rest, PATH) : readWays(schemes, [...PATH, "schemes"]);
  if (!isScheme) ways.unread = Object.entries(rest).map(([key, value]) => ({ path: [...PATH, key], value }));

  const isImplied = required === undefined || (required === true && ways.schemes.length > 0);
  if (required === false) ways.isOpen = true;
  else if (!isImplied) ways.unread.push({ path: [...PATH, "required"], value: required });
  return ways;
}

function readWays(list: JsonValue | undefined, path: JsonPath): LegacyWays {
  const ways: LegacyWays = { schemes: [], isOpen: false, unread: [] };
  itemsOf(list).forEach((item, index) => {
    const fields = isObject(item) ? item : { type: item };
    const name = asString(fields.type) || asString(fields.scheme) || "scheme";
    const at = Array.isArray(list) ? [...path, index] : path;
    if (/^(none|public)$/i.test(name)) ways.isOpen = true;
    else ways.schemes.push({ name, path: at, value: { type: name, ...fields } });
  });
  return ways;
}
