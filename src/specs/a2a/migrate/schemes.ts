import { isDeepStrictEqual } from "node:util";
import {
  asObject,
  asString,
  isObject,
  type JsonObject,
  type JsonPath,
  type JsonValue,
  stringsIn,
} from "../../../json/value.js";
import { letters } from "../../common/nearest.js";
import { UserError } from "../../common/user-error.js";
import { quote } from "../../common/words.js";
import type { DeclaredScheme } from "../legacy-ways.js";
import { SCHEME_KINDS, SCHEME_WRAPPERS, type SchemeKind } from "../security.js";
import { ADDRESS, type Form, type Interview, isEmpty, oneOf, splitList, TEXT } from "./interview.js";
import { FLOW_URLS, fieldsOfScheme } from "./vocabulary.js";

/** Types that are really the name of an HTTP scheme. */
const HTTP_SCHEMES = ["bearer", "basic", "digest"];
const SCOPES: Form = { hint: "a comma-separated list, which may be empty", accepts: () => true };

const REQUIRED: Partial<Record<SchemeKind, [field: string, what: string, form: Form][]>> = {
  apiKey: [
    ["location", "the place where the API key is sent", oneOf(["header", "query", "cookie"])],
    ["name", "the name of the header, parameter or cookie that carries the API key", TEXT],
  ],
  http: [["scheme", 'the word that opens its Authorization header, such as "Bearer"', TEXT]],
  openIdConnect: [["openIdConnectUrl", "the address of its OpenID Connect discovery document", ADDRESS]],
};

/** The scheme in the shape of 1.0: once for each of its OAuth flows, since 1.0 allows a scheme only one. */
export function convertScheme(scheme: DeclaredScheme, interview: Interview): { flow?: string; value: JsonValue }[] {
  const ask = (topic: JsonPath, what: string, form: Form): string | undefined =>
    interview.ask(["schemes", scheme.name, ...topic], `Scheme ${quote(scheme.name)} lacks ${what}.`, form);

  const { type, ...fields } = flatten(scheme, interview);
  const stated = asString(type) ?? "";
  const word = letters(
    (kindOf(stated) ? stated : ask(["type"], "a type that A2A knows", oneOf([...SCHEME_KINDS, "bearer", "basic"]))) ??
      "",
  );
  const kind = kindOf(word);
  if (!kind) return [{ value: scheme.value }];
  if (HTTP_SCHEMES.includes(word)) fields.scheme ??= word;

  for (const [key, value] of Object.entries(fields)) {
    if (fieldsOfScheme(kind).includes(key)) continue;
    interview.drop([...scheme.path, key], value);
    delete fields[key];
  }
  for (const [field, what, form] of REQUIRED[kind] ?? []) {
    if (isEmpty(fields[field])) fields[field] = ask([field], what, form) ?? "";
  }
  const wrapper = SCHEME_WRAPPERS[kind];
  if (kind !== "oauth2") return [{ value: { [wrapper]: fields } }];

  const flows = Object.entries(asObject(fields.flows)).filter(([, flow]) => flow !== null);
  if (flows.length === 0) {
    if (!isObject(fields.flows) && !isEmpty(fields.flows)) interview.drop([...scheme.path, "flows"], fields.flows);
    const flow = ask(["flow"], "its OAuth flow", oneOf([...FLOW_URLS.keys()]));
    if (flow === undefined) return [{ value: scheme.value }];
    flows.push([flow, {}]);
  }
  return flows.map(([flow, stated]) => {
    const details = { ...asObject(stated) };
    const topic = flows.length > 1 ? [flow] : [];
    for (const field of FLOW_URLS.get(flow) ?? []) {
      if (isEmpty(details[field]))
        details[field] = ask([...topic, field], `the ${field} of its ${flow} flow`, ADDRESS) ?? "";
    }
    if (Array.isArray(details.scopes)) details.scopes = undescribed(stringsIn(details.scopes));
    if (FLOW_URLS.has(flow)) {
      details.scopes ??= undescribed(
        splitList(ask([...topic, "scopes"], `the scopes of its ${flow} flow`, SCOPES) ?? ""),
      );
    }
    return { flow, value: { [wrapper]: { ...fields, flows: { [flow]: details } } } };
  });
}

function undescribed(scopes: readonly string[]): JsonObject {
  return Object.fromEntries(scopes.map((scope) => [scope, ""]));
}

function kindOf(type: string): SchemeKind | undefined {
  const word = letters(type);
  return HTTP_SCHEMES.includes(word) ? "http" : SCHEME_KINDS.find((kind) => letters(kind) === word);
}

/** The scheme's fields and its `type`, whether they stand inside a wrapper, beside it, or both. */
function flatten({ name, path, value }: DeclaredScheme, interview: Interview): JsonObject {
  if (!isObject(value)) return { type: value };
  const [kind, second] = SCHEME_KINDS.filter((each) => isObject(value[SCHEME_WRAPPERS[each]]));
  if (second)
    throw new UserError(`Scheme ${quote(name)} is of two kinds at once. Split it in two by hand, then migrate.`);
  if (!kind) return value;
  const { [SCHEME_WRAPPERS[kind]]: wrapped, ...beside } = value;
  const inside: JsonObject = { ...asObject(wrapped), type: kind };
  for (const [key, item] of Object.entries(beside)) {
    if (inside[key] === undefined) inside[key] = item;
    else if (!isDeepStrictEqual(inside[key], item)) interview.drop([...path, key], item);
  }
  return inside;
}
