import { checkService, demand, kindOf, urlsOf } from "./rules.js";

export const PROJECT_NUMBER = "123456789012";
const COLLECTIONS = { agentSpec: "agents", mcpServerSpec: "mcpServers", endpointSpec: "endpoints" };

/** The services of one location. */
export function createStore({ location, now, quota, maxContentBytes, resourceLagMs }) {
  const parent = `projects/${PROJECT_NUMBER}/locations/${location}`;
  const records = new Map();
  let serial = 0;

  function put(id, service) {
    const old = records.get(id);
    const kind = kindOf(service);
    const others = [...records].filter(([otherId]) => otherId !== id).map(([, record]) => record);
    demand(!old || old.kind === kind, "the type of a service's spec cannot be changed");
    checkService(service, maxContentBytes);
    const urls = urlsOf(service);
    const used = urls.find((url) => others.some((other) => other.urls.includes(url)));
    demand(!used, `Interface URL '${used}' is already in use by another service`);
    const hasRoom = old || others.filter((other) => other.kind === kind).length < quota;
    demand(hasRoom, `Quota exceeded for ${COLLECTIONS[kind]} per location`, "RESOURCE_EXHAUSTED");

    const time = new Date().toISOString();
    const birth = old?.birth ?? { time, at: now(), resource: `${parent}/${COLLECTIONS[kind]}/resource-${++serial}` };
    records.set(id, { kind, urls, birth, updateTime: time, service: asStored(service) });
  }

  function get(id) {
    demand(records.has(id), `Resource '${parent}/services/${id}' was not found`, "NOT_FOUND");
    const { service, birth, updateTime } = records.get(id);
    const resource = now() >= birth.at + resourceLagMs && { registryResource: birth.resource };
    const output = { name: `${parent}/services/${id}`, createTime: birth.time, updateTime, ...resource };
    return { ...output, ...structuredClone(service) };
  }

  return {
    put,
    get,
    has: (id) => records.has(id),
    delete: (id) => void records.delete(id),
    ids: () => [...records.keys()].sort(),
  };
}

/** Empty fields are left out, a tool list keeps only its tools, and key order is lost. */
function asStored(service) {
  const stored = Object.fromEntries(Object.entries(service).filter(([, value]) => value && value.length !== 0));
  const tools = stored.mcpServerSpec?.content?.tools;
  if (tools) stored.mcpServerSpec = { ...stored.mcpServerSpec, content: { tools } };
  return reordered(stored);
}

function reordered(value) {
  if (Array.isArray(value)) return value.map(reordered);
  if (typeof value !== "object" || value === null) return value;
  const keys = Object.keys(value).sort().reverse();
  return Object.fromEntries(keys.map((key) => [key, reordered(value[key])]));
}
