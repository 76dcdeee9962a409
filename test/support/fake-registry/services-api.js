import { checkBody, checkId, demand, Refusal, SPEC_FIELDS, WRITABLE_FIELDS } from "./rules.js";
import { serve } from "./server.js";
import { createStore, PROJECT_NUMBER } from "./store.js";

const ROUTE = /^\/v1\/projects\/([^/]+)\/locations\/([^/]+)\/(services|operations)(?:\/([^/]+))?$/;
const UUID = /^(?![0-]+$)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const PARAMETERS = ["alt", "pageSize", "pageToken", "serviceId", "requestId", "updateMask"];
const MASK_PATHS = [...WRITABLE_FIELDS, ...SPEC_FIELDS.flatMap((field) => [`${field}.type`, `${field}.content`])];
const MINUTE_MS = 60_000;

/**
 * Agent Registry's Services API v1 on loopback, for one project and location. A write takes effect when its operation
 * ends, `operationMs` after the request. It sets no timer, so `now` can be a test's own clock.
 */
export async function startFakeRegistry({
  project = "test-project",
  location = "global",
  token = "test-token",
  role = "editor",
  apiEnabled = true,
  operationMs = 0,
  resourceLagMs = 0,
  maxPageSize = 100,
  quota = 100,
  requestsPerMinute = 1200,
  maxContentBytes = 10_240,
  now = () => performance.now(),
} = {}) {
  const store = createStore({ location, now, quota, maxContentBytes, resourceLagMs });
  const operations = new Map();
  const running = new Set();
  const byRequestId = new Map();
  const admitted = [];

  function finishDueOperations() {
    for (const job of [...running].filter(({ due }) => due <= now()).sort((a, b) => a.due - b.due)) {
      running.delete(job);
      try {
        Object.assign(job.operation, { done: true }, job.error ? { error: job.error } : { response: job.act() });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        Object.assign(job.operation, { done: true, error: { code: error.grpcCode, message: error.message } });
      }
    }
  }

  function admit({ method, headers }, inProject, inLocation) {
    const isKnown = headers.authorization === `Bearer ${token}`;
    demand(isKnown, "Request had invalid authentication credentials.", "UNAUTHENTICATED");
    if (!apiEnabled) {
      const message = `Agent Registry API has not been used in project ${project} before or it is disabled.`;
      throw new Refusal("PERMISSION_DENIED", message, [{ reason: "SERVICE_DISABLED", domain: "googleapis.com" }]);
    }
    const isAllowed = [project, PROJECT_NUMBER].includes(inProject) && (method === "GET" || role === "editor");
    demand(isAllowed, `Permission denied on resource project ${inProject}.`, "PERMISSION_DENIED");
    demand(inLocation === location, `Location ${inLocation} is not found.`, "NOT_FOUND");
    demand(method === "GET" || !["us", "eu"].includes(location), "Manual registration is not supported here.");
    const hasRoom = now() - (admitted.at(-requestsPerMinute) ?? -Infinity) >= MINUTE_MS;
    demand(hasRoom, "Quota exceeded for quota metric 'Requests per minute'.", "RESOURCE_EXHAUSTED");
    admitted.push(now());
  }

  function list(query) {
    const size = Math.min(Number(query.get("pageSize")) || 50, maxPageSize);
    const after = Buffer.from(query.get("pageToken") ?? "", "base64").toString();
    const rest = store.ids().filter((id) => id > after);
    if (rest.length === 0) return {};
    const nextPageToken = rest.length > size ? Buffer.from(rest[size - 1]).toString("base64") : undefined;
    return { services: rest.slice(0, size).map(store.get), nextPageToken };
  }

  /** Checks a write as far as its request shows, and gives what its operation will do. */
  function prepare({ method, body }, id, query) {
    const isBusy = [...running].some((job) => job.id === id);
    if (method === "POST") {
      checkId(id);
      demand(!store.has(id) && !isBusy, `Resource '${id}' already exists`, "ALREADY_EXISTS");
    } else {
      store.get(id);
      demand(!isBusy, "unable to queue the operation", "ABORTED");
    }
    if (method === "DELETE") {
      return () => {
        store.delete(id);
        return { "@type": "type.googleapis.com/google.protobuf.Empty" };
      };
    }
    checkBody(body);
    const mask = query.get("updateMask")?.split(",") ?? WRITABLE_FIELDS.filter((field) => field in body);
    for (const path of mask) demand(MASK_PATHS.includes(path), `invalid update_mask path "${path}"`);
    return () => {
      store.put(id, masked(method === "POST" ? {} : store.get(id), body, mask));
      return { "@type": "type.googleapis.com/google.cloud.agentregistry.v1.Service", ...store.get(id) };
    };
  }

  function write(request, id, query, fault) {
    const requestId = query.get("requestId");
    demand(requestId === null || UUID.test(requestId), "request_id must be a valid UUID");
    const earlier = byRequestId.get(requestId);
    if (earlier && now() - earlier.at < 60 * MINUTE_MS) return earlier.operation;

    const act = prepare(request, id, query);
    const operationId = `operation-${operations.size + 1}`;
    const operation = { name: `projects/${project}/locations/${location}/operations/${operationId}`, done: false };
    operations.set(operationId, operation);
    running.add({ id, operation, act, error: fault.operationError, due: now() + (fault.operationMs ?? operationMs) });
    if (requestId) byRequestId.set(requestId, { operation, at: now() });
    return operation;
  }

  function answer(request, fault) {
    const { pathname, searchParams: query } = new URL(request.url, "http://127.0.0.1");
    const [, inProject, inLocation, collection, id] = ROUTE.exec(pathname) ?? [];
    demand(collection, `The requested URL ${pathname} was not found.`, "NOT_FOUND");
    admit(request, inProject, inLocation);
    for (const name of query.keys()) demand(PARAMETERS.includes(name), `Unknown name "${name}" in the query.`);
    switch (`${request.method} ${collection}${id ? "/ID" : ""}`) {
      case "GET services":
        return list(query);
      case "GET services/ID":
        return store.get(id);
      case "GET operations/ID":
        demand(operations.has(id), `Operation ${id} was not found.`, "NOT_FOUND");
        return operations.get(id);
      case "POST services":
        return write(request, query.get("serviceId"), query, fault);
      case "PATCH services/ID":
      case "DELETE services/ID":
        return write(request, id, query, fault);
      default:
        throw new Refusal("NOT_FOUND", "Method not found.");
    }
  }

  const server = await serve((request, fault) => {
    finishDueOperations();
    try {
      return { status: 200, body: answer(request, fault) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { httpCode: code, message, status, details } = error;
      return { status: code, body: { error: { code, message, status, details } } };
    }
  }, now);

  return {
    ...server,
    project,
    location,
    token,
    /** The services by id, as a GET would give them. */
    services() {
      finishDueOperations();
      return Object.fromEntries(store.ids().map((id) => [id, store.get(id)]));
    },
    /** Creates a service or overwrites the given fields, as someone at the console would. The same rules apply. */
    edit(id, fields) {
      checkId(id);
      checkBody(fields);
      store.put(id, masked(store.has(id) ? store.get(id) : {}, fields, Object.keys(fields)));
    },
  };
}

/** A field in the mask takes the body's value, and is cleared when the body has none. */
function masked(old, body, mask) {
  const service = Object.fromEntries(WRITABLE_FIELDS.map((field) => [field, old[field]]));
  for (const [field, part] of mask.map((path) => path.split("."))) {
    service[field] = part ? { ...service[field], [part]: body[field]?.[part] } : body[field];
  }
  return service;
}
