import {
  asArray,
  asObject,
  asString,
  type JsonObject,
  type JsonPath,
  type JsonValue,
  objectsIn,
  stringsIn,
} from "../../json/value.js";
import { nearest } from "../common/nearest.js";
import { isOn } from "../common/stringly.js";
import { type Requirement, readRequirements, readSchemes, type Scheme } from "./security.js";

export type CardFormat = "a2a-1.0" | "a2a-0.3" | "a2a-legacy";

/** A card of any version, read leniently: what is missing or mistyped is left out, for the rules to report. */
export interface Card {
  kind: "card";
  format: CardFormat;
  json: JsonObject;
  name?: string;
  description?: string;
  version?: string;
  /** In order of preference. */
  interfaces: Interface[];
  capabilities: Record<Capability, boolean>;
  extensions: Extension[];
  inputModes: string[];
  outputModes: string[];
  skills: Skill[];
  schemes: Scheme[];
  /** Alternatives: a caller meets any one of them. */
  requirements: Requirement[];
  signed: boolean;
}

export type Capability = "streaming" | "pushNotifications" | "extendedAgentCard";

export interface Interface {
  /** The object that holds `url`: the card itself, for the main address of a card before 1.0. */
  path: JsonPath;
  url?: string;
  binding?: string;
  bindingKey: "protocolBinding" | "preferredTransport" | "transport";
  protocolVersion?: string;
  tenant?: string;
}

export interface Extension {
  path: JsonPath;
  uri?: string;
  required: boolean;
}

export interface Skill {
  path: JsonPath;
  json: JsonObject;
  id?: string;
  name?: string;
  description?: string;
  tags: string[];
  examples: string[];
  /** Empty when the card's defaults apply. */
  inputModes: string[];
  outputModes: string[];
  requirements: Requirement[];
}

/** A card in the 0.3 shape that claims a later version counts as 0.3: its one fault is the claim. */
function cardFormat(json: JsonObject): CardFormat {
  // Serialisers write null for a field that is not set.
  const isUnset = json.supportedInterfaces === null && json.url !== undefined;
  if (json.supportedInterfaces !== undefined && !isUnset) return "a2a-1.0";
  // A misspelt key is one slip, and does not make a card of another version.
  const spelt = (name: string): JsonValue | undefined =>
    json[Object.keys(json).find((key) => nearest(key, [name])) ?? name];
  const claimed = json.protocolVersion ?? spelt("protocolVersion");
  const version = typeof claimed === "string" || typeof claimed === "number" ? String(claimed) : "";
  // A whole 0.3 card registers as one, whatever else it holds.
  const isWhole03 = json.url !== undefined && /^0\.3(?!\d)/.test(version);
  if (!isWhole03 && !isUnset && spelt("supportedInterfaces") !== undefined) return "a2a-1.0";
  if (!/^v?0/.test(version) && spelt("url") === undefined && hasCurrentSecurity(json)) return "a2a-1.0";
  return /^v?0\.[0-2](?!\d)|^$/.test(version) ? "a2a-legacy" : "a2a-0.3";
}

function hasCurrentSecurity(json: JsonObject): boolean {
  const owners = [json, ...asArray(json.skills).map(asObject)];
  const isWrapped = ({ path }: Scheme): boolean => path[0] === "securitySchemes" && path.length === 3;
  return owners.some((owner) => owner.securityRequirements !== undefined) || readSchemes(json).some(isWrapped);
}

export function readCard(json: JsonObject): Card {
  const format = cardFormat(json);
  const capabilities = asObject(json.capabilities);
  const extendedCard = format === "a2a-1.0" ? capabilities.extendedAgentCard : json.supportsAuthenticatedExtendedCard;
  return {
    kind: "card",
    format,
    json,
    name: asString(json.name),
    description: asString(json.description),
    version: asString(json.version),
    interfaces: format === "a2a-1.0" ? readInterfaces(json) : readOlderInterfaces(json),
    capabilities: {
      streaming: isOn(capabilities.streaming),
      pushNotifications: isOn(capabilities.pushNotifications),
      extendedAgentCard: isOn(extendedCard),
    },
    extensions: objectsIn(capabilities.extensions, ["capabilities", "extensions"]).map(({ value, path }) => ({
      path,
      uri: asString(value.uri),
      required: isOn(value.required),
    })),
    inputModes: stringsIn(json.defaultInputModes),
    outputModes: stringsIn(json.defaultOutputModes),
    skills: objectsIn(json.skills, ["skills"]).map(({ value, path }) => readSkill(value, path, format)),
    schemes: readSchemes(json),
    requirements: readRequirements(json, [], format),
    signed: Array.isArray(json.signatures) && json.signatures.length > 0,
  };
}

function readInterfaces(json: JsonObject): Interface[] {
  return objectsIn(json.supportedInterfaces, ["supportedInterfaces"]).map(({ value, path }) => ({
    path,
    url: asString(value.url),
    binding: asString(value.protocolBinding),
    bindingKey: "protocolBinding",
    protocolVersion: asString(value.protocolVersion),
    tenant: asString(value.tenant),
  }));
}

export function readOlderInterfaces(json: JsonObject): Interface[] {
  const protocolVersion = asString(json.protocolVersion);
  const main: Interface = {
    path: [],
    url: asString(json.url),
    binding: asString(json.preferredTransport) ?? "JSONRPC",
    bindingKey: "preferredTransport",
    protocolVersion,
  };
  const others = objectsIn(json.additionalInterfaces, ["additionalInterfaces"]).map(
    ({ value, path }): Interface => ({
      path,
      url: asString(value.url),
      binding: asString(value.transport),
      bindingKey: "transport",
      protocolVersion,
    }),
  );
  return [main, ...others];
}

function readSkill(json: JsonObject, path: JsonPath, format: CardFormat): Skill {
  return {
    path,
    json,
    id: asString(json.id),
    name: asString(json.name),
    description: asString(json.description),
    tags: stringsIn(json.tags),
    examples: stringsIn(json.examples),
    inputModes: stringsIn(json.inputModes),
    outputModes: stringsIn(json.outputModes),
    requirements: readRequirements(json, path, format),
  };
}
