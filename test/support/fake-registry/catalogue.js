import { isObject, serve } from "./server.js";

/** The plain endpoint: `PUT {url}/{id}`. `entries` maps each id to the body last accepted. */
export async function startFakeCatalogue({ token = "test-token" } = {}) {
  const entries = new Map();

  const server = await serve(({ method, url, headers, body }) => {
    const id = /^\/specs\/([^/?]+)$/.exec(url)?.[1];
    if (headers.authorization !== `Bearer ${token}`) return { status: 401, body: "Unknown token." };
    if (!id) return { status: 404, body: "No such route." };
    if (method !== "PUT") return { status: 405, body: "Only PUT." };
    if (!isEntry(body, id)) return { status: 400, body: "The body does not follow the contract." };
    const holder = entries.get(id)?.source.repository;
    if (holder && holder.toLowerCase() !== body.source.repository.toLowerCase()) {
      return { status: 409, body: `${id} belongs to ${holder}.` };
    }
    entries.set(id, body);
    return { status: holder ? 200 : 201, body: {} };
  });

  return { ...server, url: `${server.url}/specs`, token, entries };
}

function isEntry(body, id) {
  const texts = [body?.url, body?.source?.repository, body?.source?.path, body?.source?.commit];
  return (
    body?.id === id &&
    ["agent-card", "toolspec"].includes(body.kind) &&
    isObject(body.content) &&
    texts.every((value) => typeof value === "string")
  );
}
