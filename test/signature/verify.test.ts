import { generateKeyPairSync } from "node:crypto";
import { FlattenedSign } from "jose";
import { describe, expect, test, vi } from "vitest";
import { readCard } from "../../src/specs/a2a/card.js";
import { unsignedPaths } from "../../src/specs/a2a/signature/content.js";
import { readJwks } from "../../src/specs/a2a/signature/jwks.js";
import { verifyCard } from "../../src/specs/a2a/signature/verify.js";
import { serve } from "../http/serve.js";
import { makeSigner } from "../support/peers/agent.js";
import { CARD, edited, FULL_CARD, pathsIn } from "./cards.js";

const [current, next, stranger] = ["current", "next", "stranger"].map((kid) => makeSigner(kid));
const verify = (card, keys = [current.jwk, next.jwk]) =>
  verifyCard(readCard(JSON.parse(JSON.stringify(card))), readJwks({ keys }));
const problem = (path, words) => [{ path, message: expect.stringContaining(words), remedy: expect.any(String) }];
const CHANGED = problem(["signatures", 0], "the card changed after it was signed");

async function signText(card, text, header = { alg: "ES256" }, key = current.privateKey) {
  const signer = new FlattenedSign(Buffer.from(text)).setProtectedHeader({ ...header, kid: "current" });
  const { payload, ...signature } = await signer.sign(key);
  return { ...card, signatures: [signature] };
}

test.each(["ES256", "RS256", "EdDSA"])("a card that the SDK signed with %s verifies", async (alg) => {
  const { sign, jwk } = makeSigner("k", alg);
  expect(await verify({ $schema: "x", ...(await sign(FULL_CARD)) }, [jwk])).toEqual([]);
});

test("a change to any one value is caught, and so is an added field", async () => {
  const signed = await current.sign(FULL_CARD);
  for (const path of pathsIn(FULL_CARD)) {
    const tampered = edited(signed, path, (parent, key) => Object.assign(parent, { [key]: "other" }));
    expect(await verify(tampered), path.join("/")).toEqual(CHANGED);
  }
  expect(await verify({ ...(await current.sign(CARD)), icon_url: "https://example.com" })).toEqual(CHANGED);
});

describe("other signers", () => {
  const modern = { name: "조", description: "", supportedInterfaces: [], securitySchemes: {} };
  const older = {
    protocolVersion: "0.3.0",
    url: "u",
    preferredTransport: "JSONRPC",
    securitySchemes: { k: { type: "http", scheme: "b" } },
    skills: [],
  };
  const olderStart =
    '{"preferredTransport":"JSONRPC","protocolVersion":"0.3.0","securitySchemes":{"k":{"scheme":"b","type":"http"}}';

  test.each([
    ["the letter of 1.0", modern, '{"description":"","name":"조","supportedInterfaces":[]}'],
    ["the Python SDK 1.x", modern, String.raw`{"name":"\uc870"}`],
    ["0.3 as written", older, `${olderStart},"skills":[],"url":"u"}`],
    ["0.3 without empty values", older, `${olderStart},"url":"u"}`],
    ["the Python SDK 0.3", older, '{"securitySchemes":{"k":{"scheme":"b"}},"url":"u"}'],
  ])("%s", async (_, card, text) => {
    const signed = await signText(card, text);
    expect(await verify(signed)).toEqual([]);
    expect(await verify({ ...signed, [card.url ? "url" : "name"]: "other" })).toEqual(CHANGED);
  });

  test("the SDK leaves the address of a 0.3 card unsigned, which unsignedPaths tells", async () => {
    const signed = { ...(await current.sign({ ...older, name: "n" })), url: "other" };
    expect(await verify(signed)).toEqual([]);
    expect(unsignedPaths(readCard(signed))).toContainEqual(["url"]);
  });
});

describe("several signatures", () => {
  const resigned = async (first, second) => second.sign({ ...(await first.sign(CARD)), version: "2.0.0" });

  test("one trusted key is enough during a rotation", async () => {
    expect(await verify(await next.sign(await stranger.sign(CARD)))).toEqual([]);
  });

  test("a stale one is harmless if the same key signed again", async () => {
    expect(await verify(await resigned(current, current))).toEqual([]);
  });

  test("a stale one by another trusted key is a problem", async () => {
    expect(await verify(await resigned(current, next))).toEqual(CHANGED);
  });

  test("their number is limited", async () => {
    const { signatures } = await current.sign(CARD);
    const card = { ...CARD, signatures: Array(21).fill(signatures[0]) };
    expect(await verify(card)).toEqual(problem(["signatures"], "more than 20"));
  });
});

describe("cards that do not pass", () => {
  const none = Buffer.from('{"alg":"none","kid":"current"}').toString("base64url");

  test.each([
    [undefined, [], "is not signed"],
    [[], ["signatures"], "is not signed"],
    [[7, { protected: "!" }, { protected: none, signature: "" }], ["signatures"], "no usable signature"],
  ])("signatures: %j", async (signatures, path, words) => {
    expect(await verify({ ...CARD, signatures })).toEqual(problem(path, words));
  });

  test("a key that the card offers is neither fetched nor trusted", async () => {
    const asked = vi.fn((_, response) => response.end());
    const { sign } = makeSigner("own", "ES256", { jku: (await serve(asked)).url });
    expect(await verify(await sign(CARD))).toEqual(problem(["signatures"], 'key "own", which the "jwks" file'));
    expect(asked).not.toHaveBeenCalled();
  });

  test("another key under a trusted name", async () => {
    expect(await verify(await makeSigner("current").sign(CARD))).toEqual(CHANGED);
  });

  test("an algorithm that does not fit the key", async () => {
    const card = await signText({}, "{}", { alg: "HS256" }, Buffer.from(JSON.stringify(current.jwk)));
    expect(await verify(card)).toEqual(problem(["signatures", 0], 'cannot check this "HS256" signature'));
  });
});

test.each([
  ["holds no keys", null],
  ["holds no keys", { keys: [] }],
  ["is a private key", { keys: [current.privateKey.export({ format: "jwk" })] }],
  ["is a shared secret", { keys: [{ kty: "oct", k: "AA", kid: "a" }] }],
  ["is not an RSA, EC or OKP public key", { keys: [{ ...current.jwk, x: "AA" }] }],
  ['Key 2 of the "jwks" file has no "kid"', { keys: [next.jwk, { ...current.jwk, kid: "" }] }],
  ["is listed twice", { keys: [next.jwk, next.jwk] }],
  [
    "has 1024 bits",
    { keys: [generateKeyPairSync("rsa", { modulusLength: 1024 }).publicKey.export({ format: "jwk" })] },
  ],
])("readJwks refuses: %s", (words, json) => {
  expect(() => readJwks(json)).toThrow(words);
});
