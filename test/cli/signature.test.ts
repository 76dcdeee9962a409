import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folderWith, specgate } from "../support/cli.js";
import { forTest } from "../support/fake-registry/for-test.js";
import { CARD, makeSigner, startAgent } from "../support/peers/agent.js";
import { createRepository } from "../support/repository.js";
import { namedCard, pretty } from "../support/specs.js";

const ours = makeSigner("ours");
const edwards = makeSigner("edwards", "EdDSA");
const TRUST = { "specgate.yml": "jwks: keys.json", "keys.json": { keys: [ours.jwk, edwards.jwk] } };

/** The rules that speak of each file's signature. */
async function signatureRules(folder, ...args) {
  const { stdout } = await specgate(folder, ["check", "--format", "json", ...args]);
  const rulesOf = (findings) =>
    findings.map(({ rule }) => rule).filter((rule) => /^(un|stale).*sign|^unsign/.test(rule));
  return Object.fromEntries(JSON.parse(stdout).files.map(({ path, findings }) => [path, rulesOf(findings)]));
}

test("with jwks, only a card that a trusted key has signed as it is passes", async () => {
  const folder = folderWith({
    ...TRUST,
    "es256.agent-card.json": await ours.sign(namedCard("ES256")),
    "eddsa.agent-card.json": await edwards.sign(namedCard("EdDSA")),
    "extra.agent-card.json": { ...(await ours.sign(namedCard("Extra"))), "x-owner": "anyone" },
    "tampered.agent-card.json": { ...(await ours.sign(namedCard("Tampered"))), version: "9.0.0" },
    "stranger.agent-card.json": await makeSigner("theirs").sign(namedCard("Stranger")),
    "unsigned.agent-card.json": namedCard("Unsigned"),
  });
  expect(await signatureRules(folder, "--profile", "spec")).toEqual({
    "es256.agent-card.json": [],
    "eddsa.agent-card.json": [],
    "extra.agent-card.json": ["unsigned-field"],
    "tampered.agent-card.json": ["unverified-signature"],
    "stranger.agent-card.json": ["unverified-signature"],
    "unsigned.agent-card.json": ["unverified-signature"],
  });
});

test.each([
  ["signs", ours.sign, 0],
  ["does not sign", undefined, 1],
])("pull verifies the card of an agent that %s", async (_, sign, exitCode) => {
  const { url } = await forTest(startAgent({ sign }));
  const folder = folderWith(TRUST);
  expect((await specgate(folder, ["pull", "card", url, "--out", "agent-card.json"])).exitCode).toBe(exitCode);
  expect((await specgate(folder, ["check"])).exitCode).toBe(exitCode);
});

test("without jwks, a card that changed while its signature did not is caught", async () => {
  const signed = await ours.sign(CARD);
  const repository = createRepository({ "agent-card.json": pretty(signed) });
  onTestFinished(() => repository.remove());
  const { workspace } = repository.checkout("push");
  const rulesAfter = async (text) => {
    writeFileSync(join(workspace, "agent-card.json"), text);
    return (await signatureRules(workspace, "--base", "HEAD"))["agent-card.json"];
  };
  expect(await rulesAfter(pretty({ ...signed, version: "1.3.0" }))).toEqual(["stale-signature"]);
  expect(await rulesAfter(pretty(await ours.sign({ ...CARD, version: "1.3.0" })))).toEqual([]);
  expect(await rulesAfter(JSON.stringify(signed))).toEqual([]);
});
