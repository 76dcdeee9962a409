import { startFakeGitHub } from "../../test/support/fake-github/index.js";
import { runAction } from "../../test/support/fake-github/run-action.js";
import { startFakeRegistry } from "../../test/support/fake-registry/index.js";
import { listen } from "../../test/support/peers/listen.js";
import { smallCommand } from "../../test/support/peers/small-mcp.js";
import { createRepository } from "../../test/support/repository.js";
import { card, faultyCard, many, pretty, sharedRefs, toolList, writeFiles } from "./inputs.mjs";
import { CLI, ms, node, race, ratio } from "./measure.mjs";

const cli = (folder, args, options) => () => node(folder, [CLI, ...args], options);
const FAILS = { exitCode: 1 };

export async function* formats({ repository }) {
  const valid = repository(many(1000, "agent-card.json", card));
  const faultyFiles = many(1000, "agent-card.json", faultyCard);
  const faulty = repository(faultyFiles);
  const contenders = {
    "text, 6 findings each": cli(faulty, ["check"], FAILS),
    "JSON, valid": cli(valid, ["check", "--format", "json"]),
    ...Object.fromEntries(
      ["JSON", "Markdown", "SARIF"].map((format) => [
        `${format}, 6 findings each`,
        cli(faulty, ["check", "--format", format.toLowerCase()], FAILS),
      ]),
    ),
  };
  const rewritten = repository(faultyFiles);
  contenders["`fix`"] = { prepare: () => writeFiles(rewritten, faultyFiles), run: cli(rewritten, ["fix"], FAILS) };
  const changed = writeFiles(
    repository(many(1000, "agent-card.json", (n) => ({ ...card(n), capabilities: {} }))),
    many(1000, "agent-card.json", card),
  );
  contenders["`--base`, all changed"] = cli(changed, ["check", "--base", "HEAD"]);
  const [plain, ...times] = await race(3, cli(valid, ["check"]), ...Object.values(contenders));
  for (const [index, work] of Object.keys(contenders).entries()) {
    yield [`1,000 cards, ${work}`, ms(times[index]), `${ratio(times[index], plain)} a valid check`, ""];
  }
}

export async function* diff({ repository, rounds }) {
  const before = toolList(1, { tools: 100, depth: 3 });
  const editing = (every, bounds) => ({
    tools: before.tools.map((tool, index) =>
      index % every === 0 ? JSON.parse(JSON.stringify(tool).replace(bounds, '"maximum":50')) : tool,
    ),
  });
  const lists = {
    before,
    some: editing(10, /"maximum":100/g),
    each: editing(1, /"maximum":100/),
    all: editing(1, /"maximum":100/g),
  };
  for (const levels of [1000, 10_000]) {
    lists[`refs${levels}`] = sharedRefs(levels, { type: "string" });
    lists[`refs${levels}-after`] = sharedRefs(levels, { type: ["string", "null"] });
  }
  const folder = repository(
    Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, JSON.stringify(list)])),
  );
  for (const [name, work] of Object.entries({
    some: "10 of them changed",
    each: "one change in each",
    all: "eight changes in each",
  })) {
    const checkBoth = cli(folder, ["check", "--profile", "spec", "before", name]);
    const [compared, checked] = await race(rounds, cli(folder, ["diff", "before", name], FAILS), checkBoth);
    yield [
      `\`diff\`, 100 deep tools, ${work}`,
      `${ms(compared)}; checking both ${ms(checked)}`,
      ratio(compared, checked),
      "1.5 ×",
    ];
  }
  const [few, lots] = await race(3, ...[1000, 10_000].map((n) => cli(folder, ["diff", `refs${n}`, `refs${n}-after`])));
  yield ["`diff`, 10,000 levels of shared `$ref`s", `${ms(lots)}; 1,000 take ${ms(few)}`, ratio(lots, few), "10 ×"];
}

export async function* oneFile({ repository, rounds }) {
  const files = { "agent-card.json": pretty(card(1)) };
  const folder = repository(files);
  const server = await listen((_request, response) => {
    response.writeHead(200, { "content-type": "application/json" }).end(files["agent-card.json"]);
  });
  const { command, args } = smallCommand("paging");
  const contenders = {
    "`migrate`, one card": {
      prepare: () => writeFiles(folder, files),
      run: cli(folder, ["migrate", "agent-card.json"]),
    },
    "`pull card`": cli(folder, ["pull", "card", server.url]),
    "`pull tools`, with the server's start": cli(folder, ["pull", "tools", "--", command, ...args]),
  };
  const [plain, ...times] = await race(rounds, cli(folder, ["check"]), ...Object.values(contenders));
  await server.close();
  for (const [index, work] of Object.keys(contenders).entries()) {
    yield [work, ms(times[index]), `${ratio(times[index], plain)} a check`, ""];
  }
}

export async function* register({ repository }) {
  const files = many(100, "agent-card.json", card);
  const folder = repository(files);
  const source = createRepository(files);
  const [github, job] = [await startFakeGitHub(source), source.checkout("push")];
  const entries = {
    CLI: ({ url, project, token }) =>
      node(folder, [CLI, "register", "--project", project, "--url", url, "--repository", "acme/agents"], {
        env: { SPECGATE_REGISTRY_TOKEN: token },
      }),
    Action: async ({ url, project, token }) => {
      const inputs = { "registry-url": url, "registry-project": project, "registry-token": token };
      const { exitCode, stdout } = await runAction(github, job, { inputs });
      if (exitCode !== 0) throw new Error(stdout);
    },
  };
  for (const [entry, run] of Object.entries(entries)) {
    const registry = await startFakeRegistry({ operationMs: 1000 });
    const start = performance.now();
    await run(registry);
    const [time, before] = [performance.now() - start, registry.requests.length];
    await run(registry);
    const result = `${(time / 1000).toFixed(1)} s; unchanged, ${registry.requests.length - before} request`;
    yield [`${entry}, register 100 new services, 1 s an operation`, `${before} requests`, result, "20 s; 3"];
    await registry.close();
  }
  await github.close();
  source.remove();
}
