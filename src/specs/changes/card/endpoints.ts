import { type JsonPath, valueAt } from "../../../json/value.js";
import { type Card, type Interface, readCard } from "../../a2a/card.js";
import { knownBinding } from "../../a2a/near-misses.js";
import { endpointsOf } from "../../common/endpoint.js";
import type { Policy } from "../../common/policy.js";
import { pairUp, uniqueBy } from "../collections.js";
import type { Difference } from "../difference.js";

/** An interface as a caller uses it. A binding or version that the card leaves unknown is undefined, and matches any. */
export interface Endpoint {
  url: string;
  binding?: string;
  version?: string;
  tenant: string;
  /** What makes its URL an error. */
  fault?: "unreachable" | "insecure";
  paths: Record<EndpointField, JsonPath>;
}

export type EndpointField = "url" | "binding" | "version" | "tenant";

const FIELDS: EndpointField[] = ["url", "binding", "version", "tenant"];

/** What two endpoints must share to be the same one, changed: the closest likeness first. */
const LIKENESSES: EndpointField[][] = [
  FIELDS,
  ["url", "binding", "tenant"],
  ["url", "binding"],
  ["url"],
  ["binding", "version"],
  ["binding"],
];

/** No setting bears on the addresses of a card. */
const NO_SETTINGS: Policy = { profile: "spec", clients: [], severities: new Map(), vars: new Map(), trim: false };

export function endpointDifferences(before: Card, after: Card): Difference[] {
  // A card that gains "supportedInterfaces" and keeps its "url" still serves the callers that it had.
  const { supportedInterfaces, ...older } = after.json;
  const shapes = before.format !== "a2a-1.0" && supportedInterfaces ? [after, readCard(older)] : [after];
  const { pairs, removed, added } = pairUp(readEndpoints([before]), readEndpoints(shapes), LIKENESSES.map(keyFrom));
  const path = [after.format === "a2a-1.0" ? "supportedInterfaces" : "additionalInterfaces"];
  const listPath = valueAt(after.json, path) === undefined ? ["url"] : path;
  // Where both shapes name one URL, the newer speaks for it.
  const isListed = ({ paths }: Endpoint): boolean => paths.url[0] === "supportedInterfaces";
  const listed = new Set([...pairs.map(([, now]) => now), ...added].filter(isListed).map(({ url }) => url));
  const fresh = added.filter((endpoint) => isListed(endpoint) || !listed.has(endpoint.url));
  return [
    ...pairs.flatMap(([old, now]) => compareEndpoints(old, now)),
    ...removed.map((endpoint): Difference => {
      const kind = endpoint.fault === "unreachable" ? "unusable-endpoint-removed" : "endpoint-removed";
      return { kind, endpoint, path: listPath };
    }),
    ...fresh.map((endpoint): Difference => ({ kind: "endpoint-added", endpoint, path: endpoint.paths.url })),
  ];
}

function compareEndpoints(before: Endpoint, after: Endpoint): Difference[] {
  const fields = FIELDS.filter(
    (field) => before[field] !== undefined && after[field] !== undefined && before[field] !== after[field],
  );
  if (!fields[0]) return [];
  const isSecured = fields.length === 1 && before.url.replace(/^http:/, "https:") === after.url;
  const isRepair = before.fault === "unreachable" || (before.fault === "insecure" && isSecured);
  const kind = isRepair ? "endpoint-repaired" : "endpoint-changed";
  return [{ kind, fields, before, after, path: after.paths[fields[0]] }];
}

function keyFrom(fields: EndpointField[]): (endpoint: Endpoint) => string {
  return (endpoint) => JSON.stringify(fields.map((field) => endpoint[field]));
}

function readEndpoints(cards: Card[]): Endpoint[] {
  const keyOf = keyFrom(FIELDS);
  const endpoints = cards.flatMap((card) =>
    card.interfaces.flatMap((entry) => (entry.url ? readEndpoint(entry, card) : [])),
  );
  return uniqueBy(endpoints, keyOf).sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
}

function readEndpoint(entry: Interface, card: Card): Endpoint {
  const { path, url = "", binding, bindingKey, protocolVersion, tenant } = entry;
  const [{ address, isUnfilled } = {}] = endpointsOf({ ...card, interfaces: [entry] }, NO_SETTINGS);
  const isInsecure = address?.url.protocol === "http:" && address.reach === "public";
  const version = /^v?(\d+\.\d+)/.exec(protocolVersion ?? "")?.[1];
  return {
    url: address?.url.protocol.startsWith("http") ? address.url.href : url,
    fault: !address && !isUnfilled ? "unreachable" : isInsecure ? "insecure" : undefined,
    binding: binding ? (knownBinding(binding) ?? binding) : undefined,
    // A card in the 0.3 shape that claims another version does not tell which one it speaks.
    version: card.format === "a2a-0.3" && version !== "0.3" ? undefined : version,
    tenant: tenant ?? "",
    paths: {
      url: [...path, "url"],
      binding: [...path, bindingKey],
      version: [...(card.format === "a2a-1.0" ? path : []), "protocolVersion"],
      tenant: [...path, "tenant"],
    },
  };
}
