import { generateKeyPairSync } from "node:crypto";
import { generateAgentCardSignature } from "@a2a-js/sdk";
import { DefaultRequestHandler, InMemoryTaskStore } from "@a2a-js/sdk/server";
import { agentCardHandler } from "@a2a-js/sdk/server/express";
import express from "express";
import { listen } from "./listen.js";

export const CARD = {
  name: "Tide tables",
  description: "Tells when the tide turns at a harbour.",
  version: "1.2.0",
  supportedInterfaces: [{ url: "https://tides.example.com/a2a", protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
  capabilities: { streaming: true },
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  skills: [
    {
      id: "next-tide",
      name: "Next tide",
      description: "Gives the next high and low water.",
      tags: ["tides", "harbours"],
      examples: ["When is high water in Brest?"],
    },
  ],
};

const KEY_TYPES = {
  ES256: ["ec", { namedCurve: "P-256" }],
  RS256: ["rsa", { modulusLength: 2048 }],
  EdDSA: ["ed25519"],
};

/** A new key pair: `jwk` is its public half, and `sign(card)` is the SDK's signer. */
export function makeSigner(kid = "key-1", alg = "ES256", header = {}) {
  const { publicKey, privateKey } = generateKeyPairSync(...KEY_TYPES[alg]);
  return {
    jwk: { ...publicKey.export({ format: "jwk" }), kid },
    privateKey,
    sign: generateAgentCardSignature(privateKey, { alg, kid, typ: "JOSE", ...header }),
  };
}

/** An agent served by the SDK. With `sign`, it signs the card for each request; with `speaksOlder`, it serves 0.3 too. */
export function startAgent({ card = CARD, path = "/.well-known/agent-card.json", sign, speaksOlder = false } = {}) {
  const unused = [undefined, undefined, undefined, undefined, undefined];
  const agentCardProvider = new DefaultRequestHandler(card, new InMemoryTaskStore(), ...unused, sign);
  return listen(express().use(path, agentCardHandler({ agentCardProvider, legacyCompat: { enabled: speaksOlder } })));
}
