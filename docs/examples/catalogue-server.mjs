// A catalogue that specgate can register with. It keeps its entries in memory, and lists them at GET /.
// Run it with: CATALOGUE_TOKEN=secret node catalogue-server.mjs
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const { CATALOGUE_TOKEN, PORT = 8080 } = process.env;
if (!CATALOGUE_TOKEN) throw new Error("Set CATALOGUE_TOKEN.");
const entries = new Map();

async function answer(request) {
  if (request.headers.authorization !== `Bearer ${CATALOGUE_TOKEN}`) return [401, "Unknown token."];
  if (request.method === "GET") return [200, [...entries.values()]];
  if (request.method !== "PUT") return [405, "Use GET or PUT."];

  const entry = await json(request).catch(() => undefined);
  const repository = entry?.source?.repository;
  if (typeof repository !== "string" || request.url !== `/${entry.id}`) return [400, "Not an entry."];
  const owner = entries.get(entry.id)?.source.repository ?? repository;
  if (owner.toLowerCase() !== repository.toLowerCase()) return [409, `${entry.id} belongs to ${owner}.`];
  entries.set(entry.id, entry);
  return [200, "Registered."];
}

const server = createServer(async (request, response) => {
  const [status, body] = await answer(request);
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}).listen(PORT, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
