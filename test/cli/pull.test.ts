import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, specgate } from "../support/cli.js";
import { forTest } from "../support/fake-registry/for-test.js";
import { CARD, makeSigner, startAgent } from "../support/peers/agent.js";
import { listen } from "../support/peers/listen.js";
import { referenceCommand, startEverythingOverHttp } from "../support/peers/reference-servers.js";
import { ODD_TOOLS, smallCommand, startSmallServer, tool } from "../support/peers/small-mcp.js";
import { endpoint, pretty } from "../support/specs.js";

const FILE = "spec.json";
const OUT = ["--out", FILE];
const CHECK = [...OUT, "--check"];
const textIn = (folder) => readFileSync(join(folder, FILE), "utf8");
const stdio = ({ command, args }) => ["--", command, ...args];
const answering = (status, body) => listen((_, response) => response.writeHead(status).end(body));

describe("pull card", () => {
  test("prints the card alone on stdout, and how it is served on stderr", async () => {
    const { url } = await forTest(startAgent({ path: "/.well-known/agent.json" }));
    const { exitCode, stdout, stderr } = await specgate(folderWith(), ["pull", "card", url]);
    expect([exitCode, JSON.parse(stdout)]).toEqual([0, CARD]);
    expect(stderr).toContain("served only at /.well-known/agent.json");
  });

  test("leaves the file of an unchanged server alone, although each signature differs", async () => {
    const { url } = await forTest(startAgent({ sign: makeSigner().sign }));
    const folder = folderWith();
    const pull = (...args) => specgate(folder, ["pull", "card", url, ...args]);
    expect((await pull(...OUT)).stdout).toContain(`Wrote ${FILE}.`);
    const first = textIn(folder);
    expect((await pull(...OUT)).stdout).toContain(`The server matches ${FILE}.`);
    expect([(await pull(...CHECK)).exitCode, textIn(folder)]).toEqual([0, first]);
  });

  test("replaces a file in one step, and keeps its placeholders and $schema", async () => {
    const { url } = await forTest(startAgent({ card: { ...CARD, version: "1.0" } }));
    const kept = { $schema: "card.schema.json", version: "${V}", supportedInterfaces: [endpoint("https://${H}/a2a")] };
    const folder = folderWith({ [FILE]: { ...CARD, ...kept, description: "Out of date." } });
    const [old, { ino }] = [textIn(folder), statSync(join(folder, FILE))];
    const blind = await specgate(folder, ["pull", "card", url, ...OUT]);
    expect([blind.exitCode, textIn(folder)]).toEqual([2, old]);
    expect(blind.stderr).toContain("--var");

    await specgate(folder, ["pull", "card", url, ...OUT, "--var", "H=tides.example.com", "--var", "V=1.0"]);
    expect(JSON.parse(textIn(folder))).toEqual({ ...CARD, ...kept });
    expect(statSync(join(folder, FILE)).ino).not.toBe(ino);
    expect(readdirSync(folder)).toEqual([FILE]);
  });

  test.each([
    ["https://tides.example.com/KEYVALUE/v2/a2a", "https://tides.example.com/${KEY}/v2/a2a", false],
    ["https://tides.example.com/a2a", "https://tides.example.com/a2a", true],
  ])("saves a URL that became %s as %s", async (served, saved, isLost) => {
    const at = (address) => ({ ...CARD, supportedInterfaces: [endpoint(address)] });
    const { url } = await forTest(startAgent({ card: at(served) }));
    const folder = folderWith({ [FILE]: at("https://tides.example.com/${KEY}/a2a") });
    const { stdout } = await specgate(folder, ["pull", "card", url, ...OUT, "--var", "KEY=KEYVALUE"]);
    expect(JSON.parse(textIn(folder))).toEqual(at(saved));
    expect(stdout.includes("no longer has ${KEY}")).toBe(isLost);
  });

  test.each([
    ["sound", {}, 0],
    ["faulty", { version: 1 }, 1],
  ])("leaves a %s file alone when only the order of its sets differs", async (_, fields, exitCode) => {
    const tagged = (...tags) => ({ ...CARD, ...fields, skills: [{ ...CARD.skills[0], tags }] });
    const { url } = await forTest(answering(200, JSON.stringify(tagged("sea", "moon"))));
    const folder = folderWith({ [FILE]: tagged("moon", "sea") });
    const old = textIn(folder);
    const result = await specgate(folder, ["pull", "card", url, ...OUT]);
    expect([result.exitCode, textIn(folder)]).toEqual([exitCode, old]);
  });

  test.each([
    [503, "", "503"],
    [200, "<html>Log in</html>", "HTML page"],
    [200, '{"error": "Log in"}', "not an agent card"],
    [200, '{"name": ', "not valid JSON"],
  ])("an answer of %i %j exits 2 and leaves the old file", async (status, body, words) => {
    const { url } = await forTest(answering(status, body));
    const folder = folderWith({ [FILE]: CARD });
    const { exitCode, stderr } = await specgate(folder, ["pull", "card", url, ...OUT]);
    expect([exitCode, textIn(folder)]).toEqual([2, pretty(CARD)]);
    expect(stderr).toContain(words);
  });

  test("--check exits 1 on drift and writes nothing, and 2 once the server is gone", async () => {
    const agent = await startAgent();
    const file = { ...CARD, skills: [...CARD.skills, { ...CARD.skills[0], id: "moon-phase" }] };
    const folder = folderWith({ [FILE]: file });
    const drifted = await specgate(folder, ["pull", "card", agent.url, ...CHECK]);
    await agent.close();
    expect([drifted.exitCode, textIn(folder)]).toEqual([1, pretty(file)]);
    expect(drifted.stdout).toMatch(/live-drift\n.*moon-phase/);

    const { exitCode, stdout, stderr } = await specgate(folder, ["pull", "card", agent.url, ...CHECK]);
    expect([exitCode, stdout]).toEqual([2, ""]);
    expect(stderr).toContain("Could not reach");
  });
});

describe("pull tools", () => {
  test("gets the same file from a reference server over stdio and over HTTP", async () => {
    const { url } = await forTest(startEverythingOverHttp());
    const folder = folderWith({ "specgate.yml": `specs: { ${FILE}: { trim: true } }` });
    const saved = await specgate(folder, ["pull", "tools", ...OUT, ...stdio(referenceCommand("everything"))]);
    expect(saved.exitCode).toBe(0);
    expect(textIn(folder)).toContain('"name": "echo"');
    expect((await specgate(folder, ["pull", "tools", url])).stdout).toBe(textIn(folder));
  });

  test("saves an invalid tool, and reports it", async () => {
    const folder = folderWith();
    const { exitCode } = await specgate(folder, ["pull", "tools", ...OUT, ...stdio(smallCommand("invalid"))]);
    expect(exitCode).toBe(1);
    expect(JSON.parse(textIn(folder)).tools).toEqual(expect.arrayContaining(ODD_TOOLS));
  });

  test("the order of tools is no drift, and a file in the wrong envelope is rewritten", async () => {
    const tools = ["page-2", "page-0", "page-1"].map(tool);
    const server = stdio(smallCommand("paging"));
    expect((await specgate(folderWith({ [FILE]: { tools } }), ["pull", "tools", ...CHECK, ...server])).exitCode).toBe(
      0,
    );
    const folder = folderWith({ [FILE]: tools });
    expect((await specgate(folder, ["pull", "tools", ...OUT, ...server])).exitCode).toBe(0);
    expect(JSON.parse(textIn(folder)).tools).toHaveLength(3);
  });

  test.each([
    ["crash", [], /exited with code 3[\s\S]*step 50/],
    ["hang", ["--timeout", "0.5"], /within 0.5 seconds/],
  ])("a server that does %s exits 2 and leaves the old file", async (behaviour, flags, words) => {
    const folder = folderWith({ [FILE]: "old" });
    const args = ["pull", "tools", ...OUT, ...flags, ...stdio(smallCommand(behaviour))];
    const { exitCode, stderr } = await specgate(folder, args);
    expect([exitCode, textIn(folder)]).toEqual([2, "old"]);
    expect(stderr).toMatch(words);
  });

  test("sends a header from the environment, and never shows it", async () => {
    const { url } = await forTest(startSmallServer("paging", { authorization: "Bearer right" }));
    const pull = (AUTH) =>
      specgate(folderWith(), ["pull", "tools", url, "--header", "Authorization=AUTH"], { env: { AUTH } });
    expect((await pull("Bearer right")).exitCode).toBe(0);
    const { exitCode, stderr } = await pull("Bearer wrong");
    expect(exitCode).toBe(2);
    expect(stderr).toContain("401");
    expect(stderr).not.toContain("wrong");
  });
});

test.each([
  [["skills", "http://127.0.0.1:1"], '"card" or "tools"'],
  [["card", "http://127.0.0.1:1", "--check"], "--check needs --out"],
  [["card", "http://127.0.0.1:1", ...CHECK], "There is no file"],
  [["tools", "true"], "not a URL"],
  [["tools", "true", "--", "false"], "Give one URL"],
])("pull %j is a usage error", async (args, words) => {
  const { exitCode, stderr } = await specgate(folderWith(), ["pull", ...args]);
  expect(exitCode).toBe(2);
  expect(stderr).toContain(words);
});
