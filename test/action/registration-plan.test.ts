import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { pretty, toolList } from "../support/specs.js";
import { ALPHA, BETA, cardAt, cardText, NO_TOKEN, setUp, TWO_CARDS } from "./registration-setup.js";

const GAMMA = "gamma/agent-card.json";
const HOST = "hidden-host.example.com";
const TEMPLATE = cardAt("Gamma", "https://${HOST}/a2a");

function errorsOf({ outputs }) {
  return JSON.parse(readFileSync(outputs["report-file"], "utf8")).files.flatMap(({ path, findings }) =>
    findings.filter(({ severity }) => severity === "error").map(({ rule }) => `${path} ${rule}`),
  );
}

test("without a token, a pull request fails on all that would stop the merge", async () => {
  const { repository, registry, run, propose } = await setUp({
    ...TWO_CARDS,
    "hidden/agent-card.json": cardAt("Hidden", "https://${HOST}/a2a"),
    "specgate.yml": [
      "specs:",
      `  ${BETA}: { id: beta }`,
      "  same-id/**: { id: beta }",
      '  bad-id/**: { id: "${STAGE}-agent" }',
    ].join("\n"),
  });
  const pull = propose({
    "bad-id/agent-card.json": cardText("Bad id"),
    "loopback/agent-card.json": cardAt("Local", "http://localhost:8000"),
    "no-url/toolspec.json": pretty(toolList()),
    "same-filled-url/agent-card.json": TEMPLATE,
    "same-id/agent-card.json": cardText("Twin"),
    "same-url/agent-card.json": cardAt("Twin", "https://example.com/Alpha"),
    "unnamed/agent-card.json": cardAt("Unnamed", "${URL}"),
  });
  const vars = `HOST=${HOST}\nSTAGE=Pre_Prod`;
  const result = await run(repository.checkout("pull_request", pull), { ...NO_TOKEN, vars });
  expect(errorsOf(result)).toEqual([
    "bad-id/agent-card.json invalid-service-id",
    "loopback/agent-card.json loopback-endpoint",
    "no-url/toolspec.json no-server-url",
    "same-filled-url/agent-card.json duplicate-service",
    "same-id/agent-card.json duplicate-service",
    "same-url/agent-card.json duplicate-service",
    "unnamed/agent-card.json unfilled-placeholder",
  ]);
  expect([result.exitCode, registry.requests]).toEqual([1, []]);
  expect(result.shown).not.toMatch(/hidden-host|Pre_Prod/);
});

test("on a fork, with neither token nor values, it says what it can and passes", async () => {
  const { repository, github, run, propose } = await setUp({ [ALPHA]: cardText("Alpha") });
  github.settings.permissions["pull-requests"] = "read";
  const pull = propose({ [BETA]: cardText("Beta"), [GAMMA]: TEMPLATE }, { fork: true });
  const { exitCode, summary } = await run(repository.checkout("pull_request", pull), { ...NO_TOKEN, vars: "HOST=" });
  expect(exitCode).toBe(0);
  expect(summary).toMatch(/Without a token[\s\S]*beta.*will be sent[\s\S]*gamma.*this run has no value/);
  expect(summary).not.toContain(ALPHA);
});

test("with a token, the comment shows the plan, and the merge does just that", async () => {
  const { repository, github, registry, run, push, propose } = await setUp(TWO_CARDS);
  await push();
  const inputs = { prune: true, vars: `HOST=${HOST}` };
  const pull = propose({ [ALPHA]: cardText("Alpha", { version: "1.5.0" }), [BETA]: null, [GAMMA]: TEMPLATE });
  const { exitCode, shown } = await run(repository.checkout("pull_request", pull), inputs);
  const [{ body }] = github.issueComments(pull);
  expect([exitCode, registry.writes().length]).toEqual([0, 2]);
  for (const row of [/alpha.*will be updated/, /beta.*will be deleted/, /gamma.*will be created/]) {
    expect(body).toMatch(row);
  }
  expect(shown).not.toContain(registry.token);
  expect(shown).not.toContain(HOST);

  repository.merge(pull);
  expect((await push(undefined, inputs)).rows).toEqual(["update alpha", "delete beta", "create gamma"]);
});

test("a conflict with the registry fails the pull request, as far as fail-on allows", async () => {
  const { repository, registry, run, propose } = await setUp(TWO_CARDS);
  const interfaces = [{ url: `https://${HOST}/a2a`, protocolBinding: "JSONRPC" }];
  registry.edit("by-hand", { interfaces, mcpServerSpec: { type: "TOOL_SPEC", content: toolList() } });
  const job = repository.checkout("pull_request", propose({ [GAMMA]: TEMPLATE }));
  for (const [failOn, exitCode] of Object.entries({ error: 1, never: 0 })) {
    const result = await run(job, { vars: `HOST=${HOST}`, "fail-on": failOn });
    expect(result.exitCode).toBe(exitCode);
    expect(result.summary).toMatch(/The merge would not register 1 spec[\s\S]*conflict.*by-hand/);
    expect(result.shown).not.toContain(HOST);
  }
});

test("a registry that is down costs the plan, and not the verdict", async () => {
  const { repository, registry, run, propose } = await setUp(TWO_CARDS);
  // The one 5xx that is not retried, which spares the test the waits.
  registry.inject({ status: 501, body: "Down.", times: Infinity });
  const { exitCode, summary } = await run(repository.checkout("pull_request", propose({ [GAMMA]: cardText("Gamma") })));
  expect(exitCode).toBe(0);
  expect(summary).toMatch(/The registration plan could not be made.*501/);
});
