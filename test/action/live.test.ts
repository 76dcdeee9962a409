import { expect, test } from "vitest";
import { forTest } from "../support/fake-registry/for-test.js";
import { CARD, startAgent } from "../support/peers/agent.js";
import { startSmallServer, tool } from "../support/peers/small-mcp.js";
import { endpoint, pretty } from "../support/specs.js";
import { ALPHA, BETA, cardAt, cardText, setUp } from "./registration-setup.js";

const TIDES = "tides/agent-card.json";
const TOOLS = "pages/toolspec.json";
const tidesAt = (url) => ({ ...CARD, supportedInterfaces: [endpoint(url)] });
const vars = "HOST=tides.example.com";

test("specs that match their servers are registered, and no other URL is fetched", async () => {
  const [agent, server, bystander] = await Promise.all(
    [startAgent(), startSmallServer("paging"), startSmallServer("paging")].map(forTest),
  );
  const { push } = await setUp({
    [ALPHA]: cardText("Alpha", { documentationUrl: bystander.url }),
    [TIDES]: pretty(tidesAt("https://${HOST}/a2a")),
    [TOOLS]: pretty({ tools: ["page-2", "page-0", "page-1"].map(tool) }),
    "specgate.yml": `specs: { ${TOOLS}: { url: "${bystander.url}", rules: { loopback-endpoint: off } } }`,
  });
  const { exitCode, rows } = await push(undefined, { vars, live: `${TIDES}=${agent.url}\n${TOOLS}=${server.url}` });
  expect([exitCode, rows]).toEqual([0, ["create alpha", "create pages-mcp", "create tide-tables"]]);
  expect(server.calls).toContain("tools/list");
  expect(bystander.calls).toEqual([]);
});

test("a spec that drifts or cannot be compared is not registered, nor is a copy of it", async () => {
  const agent = await forTest(startAgent({ card: tidesAt("https://tides.example.com/v2") }));
  const text = pretty(tidesAt("https://${HOST}/a2a"));
  const { push } = await setUp({
    [ALPHA]: cardText("Alpha"),
    [BETA]: cardAt("Beta", "https://beta.example.com"),
    [TIDES]: text,
    "public/agent-card.json": text,
  });
  const live = `${TIDES}=${agent.url}\n${BETA}=${agent.url}/nothing.json`;
  const { exitCode, rows, annotations, shown } = await push(undefined, { vars, live, "fail-on": "never" });
  expect([exitCode, rows]).toEqual([1, ["create alpha"]]);
  expect(annotations.filter(({ file }) => file)).toMatchObject([
    { file: BETA, title: "specgate: live-unreachable", message: expect.stringContaining("404") },
    { file: TIDES, title: "specgate: live-drift", message: expect.stringContaining("https://${HOST}/v2") },
  ]);
  expect(shown).not.toContain("tides.example.com");
});

test("a pull request is told of drift in a file that it does not change", async () => {
  const agent = await forTest(startAgent({ card: { ...CARD, version: "1.3.0" } }));
  const { repository, run, propose } = await setUp({ [TIDES]: pretty(CARD) });
  const job = repository.checkout("pull_request", propose({ "README.md": "Tides." }));
  const { exitCode, summary } = await run(job, { live: `${TIDES}=${agent.url}` });
  expect(exitCode).toBe(1);
  expect(summary).toMatch(/The server differs from this file.*1\.3\.0/);
});
