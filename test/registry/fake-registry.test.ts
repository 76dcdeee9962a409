import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { byHand, card, google, tools } from "./harness.js";

const agent = byHand(card("", "Weather", "weather"));
const server = byHand(tools("", "find", "library"));
const { content } = agent.agentSpec;
const withCard = (fields) => ({ agentSpec: { ...agent.agentSpec, content: { ...content, ...fields } } });

async function start(options = {}) {
  const { fake, clock } = await google({ operationMs: 0, ...options });
  async function call(method, path, body = undefined, token = fake.token) {
    const url = `${fake.url}/v1/${path.startsWith("projects/") ? "" : `projects/${fake.project}/locations/global/`}${path}`;
    const response = await fetch(url, {
      method,
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    });
    return response.json();
  }
  /** The finished operation, or the HTTP error. */
  async function write(method, path, body = undefined) {
    const started = await call(method, path, body);
    return started.error ? started : call("GET", started.name);
  }
  return { fake, clock, call, write };
}

test("serves the requests of Google's Node client", async () => {
  const { call, write } = await start();
  const create = `services?serviceId=library&requestId=${randomUUID()}`;
  const started = await call("POST", create, server);
  expect(started).toMatchObject({ done: false });
  expect(await call("POST", create, server)).toMatchObject({ name: started.name });
  expect(await call("GET", started.name)).toMatchObject({ done: true, response: server });
  expect(await call("GET", "services?pageSize=100")).toMatchObject({
    services: [{ name: "projects/123456789012/locations/global/services/library" }],
  });

  const mask = "updateMask=displayName%2Cdescription%2Cinterfaces%2CmcpServerSpec";
  await write("PATCH", `services/library?${mask}`, { ...server, displayName: "Books", description: undefined });
  const updated = await call("GET", "services/library");
  expect([updated.displayName, updated.description]).toEqual(["Books", undefined]);
  await write("DELETE", "services/library");
  expect(await call("GET", "services/library")).toMatchObject({ error: { code: 404, status: "NOT_FOUND" } });
});

test("serves the requests of gcloud", async () => {
  const { call, write } = await start();
  const { response } = await write("POST", "services?alt=json&serviceId=weather", agent);
  const edit = { name: response.name, displayName: "B", agentSpec: { content: { ...content, version: "2" } } };
  await write("PATCH", "services/weather?alt=json&updateMask=agentSpec.content%2CdisplayName", edit);
  expect(await call("GET", "services/weather?alt=json")).toMatchObject({
    displayName: "B",
    description: agent.description,
    agentSpec: { type: "A2A_AGENT_CARD", content: { version: "2" } },
  });
  await write("DELETE", "services/weather?alt=json");
  expect(await call("GET", "services?alt=json")).toEqual({});
});

test.each([
  ["Bad_Id", agent, 400, "service_id"],
  ["library", agent, 409, "already exists"],
  ["weather&requestId=1", agent, 400, "UUID"],
  ["weather", { ...agent, labels: {} }, 400, "labels"],
  ["weather", { agentSpec: { type: "A2A_AGENT_CARD", content: "{}" } }, 400, "Struct"],
  ["weather", { ...agent, displayName: "가".repeat(22) }, 3, "display_name"],
  ["weather", { ...agent, description: "a".repeat(2049) }, 3, "description"],
  ["weather", { ...agent, interfaces: server.interfaces }, 3, "must be empty"],
  ["weather", withCard({ url: "https://example.com" }), 3, "ambiguous"],
  ["weather", withCard({ protocolVersion: "1.0" }), 3, "only supported for v0.3"],
  ["weather", withCard({ capabilities: { stateTransitionHistory: true } }), 3, "unknown field"],
  ["weather", withCard({ supportedInterfaces: Array(2).fill(content.supportedInterfaces[0]) }), 3, "duplicate"],
  ["weather", withCard({ description: "a".repeat(10_240) }), 3, "size limit"],
  ["weather", byHand(card("", "Weather", "library")), 3, "already in use"],
  ["second", byHand(tools("", "find", "second")), 8, "Quota"],
])("refuses create %#: %s", async (id, body, code, words) => {
  const { fake, write } = await start({ quota: 1 });
  fake.edit("library", server);
  const { error } = await write("POST", `services?serviceId=${id}`, body);
  expect(error).toMatchObject({ code, message: expect.stringContaining(words) });
  expect(Object.keys(fake.services())).toEqual(["library"]);
});

test("refuses a change of kind, a wrong mask, a wrong token, a viewer's write and a flood", async () => {
  const { fake, call, write } = await start();
  fake.edit("library", server);
  const toAgent = await write("PATCH", "services/library?updateMask=agentSpec,mcpServerSpec,interfaces", agent);
  expect(toAgent.error.message).toContain("cannot be changed");
  expect((await call("PATCH", "services/library?updateMask=labels", server)).error.code).toBe(400);
  expect((await call("GET", "services", undefined, "wrong")).error.code).toBe(401);

  const viewer = await start({ role: "viewer", requestsPerMinute: 1 });
  expect((await viewer.call("POST", "services?serviceId=weather", agent)).error.code).toBe(403);
  expect(await viewer.call("GET", "services")).toEqual({});
  expect((await viewer.call("GET", "services")).error.code).toBe(429);
});

test("reads back less than it was sent, and the resource late", async () => {
  const { fake, clock } = await start({ resourceLagMs: 500 });
  const sent = { ...server.mcpServerSpec.content, extra: true };
  fake.edit("library", { ...server, mcpServerSpec: { type: "TOOL_SPEC", content: sent } });
  fake.edit("weather", agent);
  expect(fake.services().library.mcpServerSpec).toEqual(server.mcpServerSpec);
  expect(Object.keys(fake.services().weather.agentSpec.content)).not.toEqual(Object.keys(content));
  expect(fake.services().weather.registryResource).toBeUndefined();
  await clock.sleep(500);
  expect(fake.services().weather.registryResource).toMatch(/^projects\/\d+\/locations\/global\/agents\//);
});
