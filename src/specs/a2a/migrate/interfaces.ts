import type { JsonEdit } from "../../../json/edit-types.js";
import { asString, isObject, itemsOf, type JsonObject, type JsonPath, type JsonValue } from "../../../json/value.js";
import { letters } from "../../common/nearest.js";
import { UserError } from "../../common/user-error.js";
import { quote } from "../../common/words.js";
import { OLD_ENDPOINT_KEYS } from "../leftovers.js";
import { knownBinding } from "../near-misses.js";
import { supersede } from "./edits.js";
import { ADDRESS, dotted, type Form, type Interview, isEmpty, TEXT } from "./interview.js";

const VERSION: Form = { hint: "MAJOR.MINOR, such as 0.3", accepts: (answer) => majorMinor(answer) !== undefined };
const BINDING: Form = { ...TEXT, hint: "JSONRPC, GRPC, HTTP+JSON or a URI" };

interface Endpoint {
  path: JsonPath;
  fields: JsonObject;
  /** Whether it is written the way of a card before 1.0. */
  isOlder: boolean;
}

export function migrateInterfaces(card: JsonObject, interview: Interview, speaks?: string): Iterable<JsonEdit> {
  if (speaks !== undefined && !VERSION.accepts(speaks)) {
    throw new UserError(`--speaks ${quote(speaks)} is no protocol version. Give ${VERSION.hint}.`);
  }
  const byUrl = new Map<string, JsonObject[]>();
  const interfaces: JsonObject[] = [];
  for (const endpoint of endpointsOf(card)) {
    const { fields } = endpoint;
    const url = addressOf(endpoint, interview);
    const sharing = (url !== "" && byUrl.get(url)) || [];
    const twin = sharing.find((other) => repeats(endpoint, other));
    if (twin) {
      warnOfLostVersion(card, endpoint, twin, interview);
      continue;
    }
    const ownUrl = sharing.length > 0 ? askForOwnUrl(endpoint, url, byUrl, interview) : url;
    if (ownUrl === undefined) continue;
    const entry = {
      ...fields,
      url: ownUrl,
      protocolBinding: bindingOf(endpoint, interview),
      protocolVersion: isEmpty(fields.protocolVersion)
        ? spokenVersion(card, interview, speaks)
        : (fields.protocolVersion ?? ""),
    };
    byUrl.set(ownUrl, [...(byUrl.get(ownUrl) ?? []), entry]);
    interfaces.push(entry);
  }
  return supersede(card, [], "supportedInterfaces", interfaces, OLD_ENDPOINT_KEYS);
}

/** In order of preference. */
function endpointsOf(card: JsonObject): Endpoint[] {
  const listed = (key: string): Endpoint[] =>
    itemsOf(card[key]).map((item, index) => ({
      path: [key, index],
      fields: isObject(item) ? item : { url: item },
      isOlder: key !== "supportedInterfaces",
    }));
  const current = listed("supportedInterfaces");
  const fields: JsonObject = { url: card.url ?? "" };
  if (!isEmpty(card.preferredTransport)) fields.protocolBinding = card.preferredTransport ?? "";
  const main = current.length > 0 && isEmpty(card.url) ? [] : [{ path: [], fields, isOlder: true }];
  return [...current, ...main, ...listed("additionalInterfaces")];
}

/** gRPC alone may do with host:port. */
function addressForm({ fields }: Endpoint): Form {
  if (knownBinding(asString(fields.protocolBinding) ?? "") !== "GRPC") return ADDRESS;
  return { ...ADDRESS, accepts: (url) => ADDRESS.accepts(url) || /^[^\s/]+:\d+$/.test(url) };
}

function addressOf(endpoint: Endpoint, interview: Interview): string {
  const url = asString(endpoint.fields.url) ?? "";
  const form = addressForm(endpoint);
  if (form.accepts(url)) return url;
  const fault = url === "" ? "An endpoint has no URL." : `The endpoint ${quote(url)} is not absolute.`;
  return interview.ask([...endpoint.path, "url"], `${fault} Where does the agent take requests?`, form) ?? url;
}

function bindingOf({ path, fields }: Endpoint, interview: Interview): JsonValue {
  if (!isEmpty(fields.protocolBinding)) return fields.protocolBinding ?? "";
  // A card's own "url" takes JSON-RPC unless it says otherwise.
  if (path.length === 0) return "JSONRPC";
  return interview.ask([...path, "protocolBinding"], `Which transport does ${dotted(path)} use?`, BINDING) ?? "";
}

/** Whether the endpoint says nothing that an interface at the same URL does not. */
function repeats({ fields }: Endpoint, other: JsonObject): boolean {
  const agree = (key: string, read: (value: string) => string | undefined): boolean =>
    isEmpty(fields[key]) || read(asString(fields[key]) ?? "") === read(asString(other[key]) ?? "");
  const binding = (spelling: string): string => knownBinding(spelling) ?? letters(spelling);
  return agree("protocolBinding", binding) && agree("protocolVersion", majorMinor) && agree("tenant", String);
}

function warnOfLostVersion(card: JsonObject, endpoint: Endpoint, twin: JsonObject, interview: Interview): void {
  const stated = majorMinor(card.protocolVersion);
  const isHybrid = endpoint.isOlder && !isEmpty(card.supportedInterfaces);
  if (!isHybrid || stated === undefined || stated === majorMinor(twin.protocolVersion)) return;
  interview.warnings.add(
    `The card no longer says that ${quote(String(twin.url))} speaks ${stated} too: ` +
      "the registry refuses one URL on two interfaces.",
  );
}

function askForOwnUrl(
  endpoint: Endpoint,
  url: string,
  taken: ReadonlyMap<string, unknown>,
  interview: Interview,
): string | undefined {
  const { path, fields } = endpoint;
  const what = quote(
    [fields.protocolBinding, fields.protocolVersion, fields.tenant].flatMap((part) => asString(part) ?? []).join(" "),
  );
  const answer = interview.ask(
    [...path, "sharedUrl"],
    `The ${what} interface shares ${quote(url)} with an earlier one, and the registry refuses one URL on two interfaces.`,
    {
      hint: 'a URL of its own, "drop" to remove it, or "keep" if the card is not for the registry',
      accepts: (reply) =>
        ["drop", "keep"].includes(reply) || (addressForm(endpoint).accepts(reply) && !taken.has(reply)),
    },
  );
  if (answer === "drop") interview.homeless.push(path.length > 0 ? path : ["url"]);
  if (answer === "drop" || answer === undefined) return undefined;
  return answer === "keep" ? url : answer;
}

/** A card does not upgrade its server, so this is never assumed to be 1.0. */
function spokenVersion(card: JsonObject, interview: Interview, speaks: string | undefined): string {
  const stated = majorMinor(card.protocolVersion);
  const wanted = "Which version of A2A does the server speak? The card does not say. --speaks answers this too.";
  const version = majorMinor(speaks) ?? stated ?? majorMinor(interview.ask(["speaks"], wanted, VERSION));
  if (version === undefined) return "";
  if (stated !== undefined && stated !== version) {
    interview.warnings.add(`The card said protocol version ${stated}. It now says ${version}, as --speaks does.`);
  }
  if (/^0\.[0-2]$/.test(version)) {
    interview.warnings.add(
      `The server speaks A2A ${version}, which today's clients cannot call. Upgrade it to 0.3 or 1.0, then say so in "supportedInterfaces".`,
    );
  }
  if (speaks === undefined && !version.startsWith("0.") && stated !== undefined && isEmpty(card.supportedInterfaces)) {
    interview.warnings.add(
      `The card claimed protocol version ${version} in the shape of 0.3, and the claim is kept. If the server speaks 0.3, say so in "supportedInterfaces".`,
    );
  }
  return version;
}

function majorMinor(version: JsonValue | undefined): string | undefined {
  const text = typeof version === "number" ? version.toFixed(1) : asString(version);
  return /^v?(\d+\.\d+)(?:[.-]\S+)?$/.exec(text ?? "")?.[1];
}
