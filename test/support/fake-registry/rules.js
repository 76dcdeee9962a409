// What Agent Registry refuses. Nothing here is shared with src/, so that a mistake there cannot hide itself.
import { isObject } from "./server.js";

const CODES = {
  INVALID_ARGUMENT: [3, 400],
  NOT_FOUND: [5, 404],
  ALREADY_EXISTS: [6, 409],
  PERMISSION_DENIED: [7, 403],
  RESOURCE_EXHAUSTED: [8, 429],
  ABORTED: [10, 409],
  UNAUTHENTICATED: [16, 401],
};

export class Refusal extends Error {
  constructor(status, message, details) {
    super(message);
    [this.grpcCode, this.httpCode] = CODES[status];
    Object.assign(this, { status, details });
  }
}

export function demand(condition, message, status = "INVALID_ARGUMENT") {
  if (!condition) throw new Refusal(status, message);
}

export const SPEC_FIELDS = ["agentSpec", "mcpServerSpec", "endpointSpec"];
export const WRITABLE_FIELDS = ["displayName", "description", "interfaces", ...SPEC_FIELDS];
const OUTPUT_FIELDS = ["name", "createTime", "updateTime", "registryResource"];
const SPEC_TYPES = {
  agentSpec: ["A2A_AGENT_CARD", "NO_SPEC"],
  mcpServerSpec: ["TOOL_SPEC", "NO_SPEC"],
  endpointSpec: ["NO_SPEC"],
};

const CARD_FIELDS = {
  card: "name description version supportedInterfaces capabilities defaultInputModes defaultOutputModes skills provider documentationUrl iconUrl securitySchemes securityRequirements signatures",
  supportedInterfaces: "url protocolBinding protocolVersion tenant",
  capabilities: "streaming pushNotifications extendedAgentCard extensions",
  skills: "id name description tags examples inputModes outputModes securityRequirements",
  provider: "organization url",
  securityRequirements: "schemes",
  signatures: "protected signature header",
};

export function kindOf(service) {
  return SPEC_FIELDS.find((field) => service[field] !== undefined);
}

export function urlsOf(service) {
  const card = service.agentSpec?.content ?? {};
  const holders = [card, card.supportedInterfaces, card.additionalInterfaces, service.interfaces].flat();
  return [...new Set(holders.flatMap((holder) => holder?.url ?? []))];
}

export function checkId(id) {
  demand(/^[a-z][a-z0-9-]{2,61}[a-z0-9]$/.test(id ?? ""), `invalid service_id "${id}"`);
}

/** What fails when the JSON is read into the request's message, before any operation starts. */
export function checkBody(body) {
  demand(isObject(body), "Invalid JSON payload received.");
  for (const key of Object.keys(body)) {
    demand([...WRITABLE_FIELDS, ...OUTPUT_FIELDS].includes(key), `Unknown name "${key}": Cannot find field.`);
  }
  for (const field of SPEC_FIELDS) {
    const { type, content = {} } = body[field] ?? {};
    demand(type === undefined || SPEC_TYPES[field].includes(type), `Invalid value at '${field}.type'`);
    demand(isObject(content), `Invalid value at '${field}.content' (google.protobuf.Struct)`);
  }
  demand(Array.isArray(body.interfaces ?? []), "Invalid value at 'interfaces'");
  for (const entry of body.interfaces ?? []) {
    demand(["JSONRPC", "GRPC", "HTTP_JSON"].includes(entry?.protocolBinding), "Invalid value at 'protocol_binding'");
  }
}

/** What fails inside the operation. The two texts are measured in bytes, the stricter of the possible readings. */
export function checkService(service, maxContentBytes) {
  demand(Buffer.byteLength(service.displayName ?? "") <= 63, "display_name is longer than 63 characters");
  demand(Buffer.byteLength(service.description ?? "") <= 2048, "description is longer than 2048 characters");
  demand(SPEC_FIELDS.filter((field) => service[field]).length === 1, "exactly one spec is required");
  const { type, content } = service[kindOf(service)];
  const interfaces = service.interfaces ?? [];
  demand(type, "the spec's type is required");
  demand(Buffer.byteLength(JSON.stringify(content ?? {})) <= maxContentBytes, "content exceeds the size limit");
  if (type === "A2A_AGENT_CARD") {
    demand(interfaces.length === 0, "interfaces must be empty when the spec is an agent card");
    return checkCard(content ?? {});
  }
  demand(interfaces.length > 0 && interfaces.every(({ url }) => url), "an interface with a url is required");
  if (type === "TOOL_SPEC") checkTools(content?.tools);
}

function checkCard(card) {
  const { url, protocolVersion, supportedInterfaces, skills = [] } = card;
  demand(
    url === undefined || supportedInterfaces === undefined,
    "ambiguous Agent Card: both 'url' (v0.3) and 'supported_interfaces' (v1.0) are present",
  );
  demand(
    protocolVersion === undefined ? supportedInterfaces : /^0\.3(\.|$)/.test(protocolVersion),
    "top-level protocolVersion is only supported for v0.3.x",
  );
  demand(typeof card.name === "string" && card.name !== "", "the card's name is required");
  demand(Array.isArray(skills) && skills.length <= 100, "skills must be a list of at most 100");
  if (supportedInterfaces === undefined) return demand(url, "the card's url is required");

  for (const [part, known] of Object.entries(CARD_FIELDS)) {
    const keys = [part === "card" ? card : card[part]].flat().flatMap((object) => Object.keys(object ?? {}));
    for (const key of keys) demand(known.split(" ").includes(key), `unknown field "${key}"`);
  }
  demand(Array.isArray(supportedInterfaces) && supportedInterfaces.length > 0, "supported_interfaces is required");
  const urls = supportedInterfaces.map((entry) => entry?.url);
  demand(urls.every(Boolean), "each interface needs a url");
  demand(new Set(urls).size === urls.length, "duplicate interface url found in agent card");
}

function checkTools(tools) {
  demand(Array.isArray(tools) && tools.length <= 100, "tools must be a list of at most 100");
  for (const tool of tools) {
    demand(typeof tool?.name === "string" && isObject(tool.inputSchema), "each tool needs a name and an inputSchema");
  }
}
