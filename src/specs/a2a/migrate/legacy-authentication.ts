import { asString, isObject, type JsonPath, type JsonValue } from "../../../json/value.js";
import { itemsOf } from "./edits.js";
import type { Interview } from "./interview.js";
import type { DeclaredScheme } from "./schemes.js";

export interface LegacyWays {
  /** Alternatives, each named as the card spells it. */
  schemes: DeclaredScheme[];
  /** Whether a caller may also come with no credentials. */
  isOpen: boolean;
}

const PATH = ["authentication"];

/** Reads `{"schemes": ["bearer"]}`, and what people write in its place: a bare word, a bare list, 0.3 schemes. */
export function readAuthentication(authentication: JsonValue | undefined, interview: Interview): LegacyWays {
  if (!isObject(authentication)) return readWays(authentication, PATH);
  const { required, schemes, ...rest } = authentication;
  const isScheme = schemes === undefined && (rest.type ?? rest.scheme) !== undefined;
  const ways = isScheme ? readWays(rest, PATH) : readWays(schemes, [...PATH, "schemes"]);
  if (!isScheme) for (const [key, value] of Object.entries(rest)) interview.drop([...PATH, key], value);

  const isImplied = required === undefined || (required === true && ways.schemes.length > 0);
  if (required === false) ways.isOpen = true;
  else if (!isImplied) interview.drop([...PATH, "required"], required);
  return ways;
}

function readWays(list: JsonValue | undefined, path: JsonPath): LegacyWays {
  const ways: LegacyWays = { schemes: [], isOpen: false };
  itemsOf(list).forEach((item, index) => {
    const fields = isObject(item) ? item : { type: item };
    const name = asString(fields.type) || asString(fields.scheme) || "scheme";
    const at = Array.isArray(list) ? [...path, index] : path;
    if (/^(none|public)$/i.test(name)) ways.isOpen = true;
    else ways.schemes.push({ name, path: at, value: { type: name, ...fields } });
  });
  return ways;
}
