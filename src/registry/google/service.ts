import { isDeepStrictEqual } from "node:util";
import type { Registration } from "../../gate/registration.js";
import { asArray, asObject, asString, type JsonObject, type JsonValue, valueAt } from "../../json/value.js";
import { readCard } from "../../specs/a2a/card.js";
import { digest, labelOf } from "../names.js";
import { describe, fit, type Mark, readMark } from "./mark.js";

const MAX_DISPLAY_NAME_BYTES = 63;

/** A service as the registry lists it. */
export interface ListedService {
  id: string;
  kind: Registration["kind"] | "endpoint";
  urls: string[];
  content: JsonObject;
  mark?: Mark | "newer";
  registryResource?: string;
  /** The fields that can be written. */
  body: JsonObject;
}

export function readService(json: JsonObject): ListedService {
  // The name may carry the project's number in place of its id.
  const id = asString(json.name)?.split("/").at(-1) ?? "";
  const kind = json.agentSpec ? "agent-card" : json.mcpServerSpec ? "toolspec" : "endpoint";
  const content = asObject(asObject(json.agentSpec ?? json.mcpServerSpec).content);
  const { displayName = "", description = "", interfaces = [], agentSpec = {}, mcpServerSpec = {} } = json;
  const spec: JsonObject = kind === "agent-card" ? { agentSpec } : { mcpServerSpec };
  const hasInterfaces = kind !== "agent-card" || asArray(interfaces).length > 0;
  const body = { displayName, description, ...(hasInterfaces && { interfaces }), ...spec };
  return {
    id,
    kind,
    urls: [...new Set(endpointsIn(body).flatMap(({ url }) => asString(url) ?? []))],
    content,
    mark: readMark(asString(description) ?? "", id),
    registryResource: asString(json.registryResource) || undefined,
    body,
  };
}

/** What to send for a spec. */
export function bodyOf(
  { kind, name, description = "", urls, content, path }: Registration,
  id: string,
  mark: Mark,
): JsonObject {
  const labels = {
    displayName: fit(name?.trim() || labelOf(path, mark.repository), MAX_DISPLAY_NAME_BYTES),
    description: describe(description, id, mark),
  };
  if (kind === "agent-card") return { ...labels, agentSpec: { type: "A2A_AGENT_CARD", content } };
  const interfaces = urls.map((url) => ({ url, protocolBinding: "JSONRPC" }));
  return { ...labels, interfaces, mcpServerSpec: { type: "TOOL_SPEC", content } };
}

/** The body with stand-ins for its URLs, on a domain that never resolves. They are short, as content has a limit. */
export function parked(body: JsonObject, id: string): JsonObject {
  const copy = structuredClone(body);
  for (const endpoint of endpointsIn(copy)) {
    const url = asString(endpoint.url);
    if (url) endpoint.url = `https://${digest(8, id, url)}.invalid`;
  }
  return copy;
}

/** Whether the registry would read `sent` back as `stored`: key order is lost, and JSON has no -0. */
export function readsBackAs(sent: JsonValue, stored: JsonValue): boolean {
  return isDeepStrictEqual(JSON.parse(JSON.stringify(sent)), JSON.parse(JSON.stringify(stored)));
}

/** The objects of a body that hold a `url` of the service. */
function endpointsIn(body: JsonObject): JsonObject[] {
  const card = asObject(asObject(body.agentSpec).content);
  const ofCard = readCard(card).interfaces.map(({ path }) => valueAt(card, path));
  return [...asArray(body.interfaces), ...ofCard].map(asObject);
}
