import { asObject, asString, type JsonObject, objectsIn } from "../../../json/value.js";
import type { CardRule } from "../card-rule.js";

const BASE64URL = /^[\w-]+$/;

export const malformedSignature: CardRule = {
  id: "malformed-signature",
  severity: "error",
  owner: "A2A",
  why: "A signature is a JWS whose protected header names an algorithm and a key. With `alg: none` it proves nothing.",
  example: {
    of: "card",
    bad: { signatures: [{ protected: "eyJhbGciOiJub25lIiwia2lkIjoiayJ9", signature: "c2ln" }] },
    good: { signatures: [{ protected: "eyJhbGciOiJFUzI1NiIsImtpZCI6ImsifQ", signature: "c2ln" }] },
  },
  check({ spec: card }, report) {
    for (const { value, path } of objectsIn(card.json.signatures, ["signatures"])) {
      const remedy = "Sign the card with an A2A SDK, or remove the signature.";
      const fault = typeof value.protected === "string" ? headerFault(value.protected) : undefined;
      if (fault) {
        const message = `The protected header of this signature ${fault}, so no A2A client can verify the card.`;
        report({ path: [...path, "protected"], covers: [path], message, remedy });
      } else if (typeof value.signature === "string" && !BASE64URL.test(value.signature)) {
        const message = "This signature is not base64url, so no A2A client can verify the card.";
        report({ path: [...path, "signature"], covers: [path], message, remedy });
      }
    }
  },
};

function headerFault(encoded: string): string | undefined {
  const header = BASE64URL.test(encoded) ? decode(encoded) : undefined;
  if (!header) return "is not JSON in base64url";
  if (asString(header.alg)?.toLowerCase() === "none") return 'has "alg": "none", which signs nothing';
  const absent = ["alg", "kid"].find((key) => typeof header[key] !== "string" || header[key] === "");
  return absent && `has no "${absent}"`;
}

function decode(encoded: string): JsonObject | undefined {
  try {
    return asObject(JSON.parse(Buffer.from(encoded, "base64url").toString()));
  } catch {
    return undefined;
  }
}
