import { base64url, decodeProtectedHeader, errors, flattenedVerify } from "jose";
import { asString, isObject, type JsonObject, type JsonPath, type Located, objectsIn } from "../../../json/value.js";
import type { Problem } from "../../common/rule.js";
import { listOf, quote } from "../../common/words.js";
import type { Card } from "../card.js";
import type { TrustedKeys } from "./jwks.js";
import { possiblePayloads } from "./payloads.js";

interface Signature {
  path: JsonPath;
  kid: string;
  alg: string;
  jws: { protected: string; signature: string; header?: JsonObject };
}

/** Each costs a pass over the whole card. */
const MAX_SIGNATURES = 20;

/**
 * A card passes when a trusted key has signed it. Several signatures serve a rotation, in which a client holds only
 * some of the keys. So one by an unknown key is ignored, while each trusted key that the card names has to verify, or
 * the clients with only that key would refuse the card. Once is enough: the SDKs append when they sign again.
 */
export async function verifyCard(card: Card, keys: TrustedKeys): Promise<Problem[]> {
  const signatures = objectsIn(card.json.signatures, ["signatures"]).flatMap(readSignature);
  if (signatures.length > MAX_SIGNATURES) {
    const message = `The card has more than ${MAX_SIGNATURES} signatures.`;
    return [{ path: ["signatures"], message, remedy: "Keep one for each key in use." }];
  }
  if (!signatures.some(({ kid }) => keys.has(kid))) return [untrusted(card, signatures, keys)];

  const payloads = possiblePayloads(card).map((text) => base64url.encode(text));
  const problems: Problem[] = [];
  for (const [kid, key] of keys) {
    const own = signatures.filter((signature) => signature.kid === kid);
    const faults = await Promise.all(own.map((signature) => faultOf(signature, key, payloads)));
    const latest = faults.at(-1);
    if (latest && !faults.includes(undefined)) problems.push(latest);
  }
  return problems;
}

/** Only "kid" chooses the key: "jku", "jwk" and "x5c" would let a card vouch for itself. */
function readSignature({ value, path }: Located<JsonObject>): Signature[] {
  const jws = {
    protected: asString(value.protected) ?? "",
    signature: asString(value.signature) ?? "",
    header: isObject(value.header) ? value.header : undefined,
  };
  try {
    const { kid, alg } = decodeProtectedHeader(jws);
    return typeof kid === "string" && typeof alg === "string" && alg !== "none" ? [{ path, kid, alg, jws }] : [];
  } catch {
    return [];
  }
}

function untrusted(card: Card, signatures: Signature[], keys: TrustedKeys): Problem {
  const signIt = `Sign it with key ${listOf([...keys.keys()].map(quote), "or")}`;
  if (signatures.length === 0) {
    return {
      path: card.json.signatures === undefined ? [] : ["signatures"],
      message: `The card ${card.signed ? "has no usable signature" : "is not signed"}, but "jwks" in the config requires a signature.`,
      remedy: `${signIt}.`,
    };
  }
  const signers = [...new Set(signatures.map(({ kid }) => quote(kid)))];
  return {
    path: ["signatures"],
    message: `The card is signed with key ${listOf(signers)}, which the "jwks" file does not hold.`,
    remedy: `${signIt}, or add the signer's public key to that file.`,
  };
}

async function faultOf(
  { path, kid, alg, jws }: Signature,
  key: JsonObject,
  payloads: string[],
): Promise<Problem | undefined> {
  for (const payload of payloads) {
    try {
      await flattenedVerify({ ...jws, payload }, key);
      return undefined;
    } catch (error) {
      if (error instanceof errors.JWSSignatureVerificationFailed) continue;
      return {
        path,
        message: `Key ${quote(kid)} cannot check this ${quote(alg)} signature: the key is for another algorithm or use, or the signature is not a plain JWS.`,
        remedy: 'Compare its header with the "kty", "alg" and "use" of the key, and sign the card again.',
      };
    }
  }
  return {
    path,
    message: `The signature does not verify with key ${quote(kid)}: the card changed after it was signed, or another key signed it.`,
    remedy: "Sign the card again, or remove this signature if its key is retired.",
  };
}
