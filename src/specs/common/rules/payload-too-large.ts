import type { JsonValue } from "../../../json/value.js";
import type { Spec } from "../../spec.js";
import { placeOf } from "../naming.js";
import { buildPayload } from "../payload.js";
import { REGISTRY_MAX_BYTES } from "../policy.js";
import type { Rule } from "../rule.js";
import type { Subject } from "../subject.js";
import { formatNumber, listOf } from "../words.js";

export const payloadTooLarge: Rule<Subject> = {
  id: "payload-too-large",
  severity: "error",
  owner: "Agent Registry",
  refusedByRegistry: true,
  why: "Agent Registry takes 10 KB. What counts is the payload: compact JSON in UTF-8, with variables filled and `trim` applied.",
  example: { of: "tool", bad: { description: "Finds a book. ".repeat(800) }, good: { description: "Finds a book." } },
  check({ spec, payload, policy: { maxBytes, trim } }, report) {
    if (maxBytes === undefined || payload.bytes <= maxBytes) return;
    const limit = maxBytes === REGISTRY_MAX_BYTES ? "Agent Registry's limit" : 'the config\'s "max-bytes"';
    const over = `${formatNumber(payload.bytes - maxBytes)} over ${limit} of ${formatNumber(maxBytes)}`;
    const trimmedBytes = trim ? payload.bytes : buildPayload(spec, true).bytes;
    const shorten = `Shorten the descriptions, or split it into several ${spec.kind === "card" ? "agents" : "servers"}.`;
    const withTrim = `With "trim: true" for this file in specgate.yml it is ${formatNumber(trimmedBytes)} bytes`;
    report({
      path: [],
      message: `The payload is ${formatNumber(payload.bytes)} bytes, ${over}. Its largest parts are ${largestParts(spec)}.`,
      remedy:
        trimmedBytes <= maxBytes
          ? `${withTrim}, which fits.`
          : `${shorten} ${trimmedBytes < payload.bytes ? `${withTrim}, still too many.` : '"trim" would not make it fit.'}`,
    });
  },
};

function largestParts(spec: Spec): string {
  const entries = spec.kind === "card" ? spec.skills : spec.tools;
  const fields = spec.kind === "card" ? Object.entries(spec.json).filter(([key]) => key !== "skills") : [];
  const parts = [...entries, ...fields.map(([key, json]) => ({ path: [key], json }))]
    .map(({ path, json }) => ({ path, bytes: sizeOf(json) }))
    .sort((a, b) => b.bytes - a.bytes);
  return listOf(parts.slice(0, 3).map(({ path, bytes }) => `${placeOf(spec, path)} (${formatNumber(bytes)})`));
}

function sizeOf(json: JsonValue): number {
  return Buffer.byteLength(JSON.stringify(json));
}
