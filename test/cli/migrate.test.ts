import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, specgate } from "../support/cli.js";
import { card, card03, legacyCard, pretty, toolList } from "../support/specs.js";

const read = (root) => readFileSync(join(root, "card.json"), "utf8");
const withKey = legacyCard({ authentication: { schemes: ["apiKey"] } });

test("a 0.3 card becomes a 1.0 card that means the same", async () => {
  const root = folderWith({ "card.json": card03(), "old.json": card03() });
  expect(await specgate(root, ["migrate", "card.json"])).toMatchObject({ exitCode: 0 });
  expect(JSON.parse(read(root)).supportedInterfaces).toMatchObject([{ protocolVersion: "0.3" }]);
  expect(await specgate(root, ["diff", "old.json", "card.json"])).toMatchObject({ stdout: "No change.\n" });
});

test("answers fill what the card cannot say, and keys with no home are listed", async () => {
  const root = folderWith({ "card.json": { ...withKey, colour: "red" } });
  const answers = ["--set", "schemes.apiKey.location=header", "--set", "schemes.apiKey.name=X-Key"];
  const run = await specgate(root, ["migrate", "card.json", "--speaks", "0.3", ...answers]);
  expect(run).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("/colour") });
  expect(JSON.parse(read(root)).securitySchemes.apiKey.apiKeySecurityScheme.name).toBe("X-Key");
});

test("it lists what the safe fixes mended", async () => {
  const root = folderWith({ "card.json": `// A note.\n${pretty(card03({ defaultInputModes: ["text"] }))}` });
  const { stdout } = await specgate(root, ["migrate", "card.json"]);
  expect(stdout).toContain("Mended json-comment: Delete the comment");
  expect(stdout).toContain("Mended mode-not-media-type at /defaultInputModes/0");
});

test.each([
  ["1.0 card already", card(), [], 0],
  ['+  "supportedInterfaces"', card03(), ["--dry-run"], 0],
  ["--speaks", legacyCard(), [], 1],
  ["schemes.apiKey.name", withKey, ["--speaks", "0.3"], 1],
  ["no protocol version", legacyCard(), ["--speaks", "latest"], 2],
  ["no question named", card03(), ["--set", "colour=red"], 2],
  ["signed", card03({ signatures: [{ protected: "e30", signature: "c2ln" }] }), [], 2],
  ["a tool list", toolList(), [], 2],
])("it says %j, and writes nothing", async (words, json, flags, exitCode) => {
  const root = folderWith({ "card.json": json });
  const run = await specgate(root, ["migrate", "card.json", ...flags]);
  expect(run.stdout + run.stderr).toContain(words);
  expect(run.exitCode).toBe(exitCode);
  expect(read(root)).toBe(pretty(json));
});
