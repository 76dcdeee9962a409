import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/**
 * @typedef {object} Fault What goes wrong with the next requests that match.
 * @property {string} [method]
 * @property {string | RegExp} [url] Part of the path and query.
 * @property {number} [times] 1 unless given. Infinity lasts until `clearFaults`.
 * @property {number} [status] Answer this, with `body` and `headers`, and do nothing.
 * @property {unknown} [body] A string is sent as it is, anything else as JSON.
 * @property {Record<string, string>} [headers]
 * @property {"before" | "after"} [drop] Cut the connection before or after acting on the request.
 * @property {{ code: number, message: string }} [operationError] Accept the write, then fail its operation.
 * @property {number} [operationMs] Accept the write, and take this long over it.
 */

/** A server on loopback with a request log and faults. `handle(request, fault)` gives `{ status, body }`. */
export async function serve(handle, now = () => performance.now()) {
  const requests = [];
  let faults = [];

  function takeFault({ method, url }) {
    const matchesUrl = (part = "") => (typeof part === "string" ? url.includes(part) : part.test(url));
    const fault = faults.find((each) => each.times > 0 && (each.method ?? method) === method && matchesUrl(each.url));
    if (fault) fault.times--;
    return fault ?? {};
  }

  const server = createServer(async (incoming, response) => {
    const { method, url, headers } = incoming;
    const raw = await text(incoming).catch(() => undefined);
    if (raw === undefined) return;
    const request = { method, url, headers, body: parse(raw), at: now() };
    requests.push(request);
    const fault = takeFault(request);
    const reply = fault.status || fault.drop === "before" ? fault : handle(request, fault);
    if (fault.drop) return incoming.socket.destroy();
    request.status = reply.status;
    response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
    response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Each is `{ method, url, headers, body, at, status }`. */
    requests,
    writes: () => requests.filter(({ method }) => method !== "GET"),
    /** @param {Fault} fault */
    inject: (fault) => void faults.push({ times: 1, ...fault }),
    clearFaults: () => {
      faults = [];
    },
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

/** What is not JSON stays text. */
function parse(raw) {
  try {
    return raw === "" ? undefined : JSON.parse(raw);
  } catch {
    return raw;
  }
}

export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
