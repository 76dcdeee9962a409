import { createPublicKey, type KeyObject } from "node:crypto";
import { asArray, asObject, asString, type JsonObject, type JsonValue } from "../../../json/value.js";
import { UserError } from "../../common/user-error.js";
import { quote } from "../../common/words.js";

/** Public keys by their "kid". */
export type TrustedKeys = ReadonlyMap<string, JsonObject>;

const SECRET_MEMBERS = ["d", "p", "q", "dp", "dq", "qi", "oth", "priv", "k"];
const MIN_RSA_BITS = 2048;

export function readJwks(json: JsonValue): TrustedKeys {
  const entries = asArray(asObject(json).keys).map(asObject);
  if (entries.length === 0) {
    throw new UserError('The "jwks" file holds no keys. Save the public keys as a JWK Set: { "keys": [ … ] }.');
  }
  const keys = new Map<string, JsonObject>();
  for (const [index, jwk] of entries.entries()) {
    const kid = asString(jwk.kid) ?? "";
    const fault = faultOf(jwk) ?? faultOfId(kid, keys);
    if (fault) throw new UserError(`Key ${kid ? quote(kid) : index + 1} of the "jwks" file ${fault}.`);
    keys.set(kid, jwk);
  }
  return keys;
}

function faultOf(jwk: JsonObject): string | undefined {
  if (SECRET_MEMBERS.some((member) => Object.hasOwn(jwk, member))) {
    const kind = jwk.kty === "oct" ? "a shared secret" : "a private key";
    return `is ${kind}, so whoever reads the file can sign. Make a new key pair, and list only its public key`;
  }
  const key = importKey(jwk);
  if (!key) return "is not an RSA, EC or OKP public key. Export it again, as a JWK";
  const bits = key.asymmetricKeyDetails?.modulusLength ?? MIN_RSA_BITS;
  return bits < MIN_RSA_BITS ? `has ${bits} bits, but JWS requires ${MIN_RSA_BITS}. Make a longer key` : undefined;
}

function faultOfId(kid: string, earlier: TrustedKeys): string | undefined {
  if (!kid) return 'has no "kid", by which a signature names its key. Add the one that the signer uses';
  return earlier.has(kid) ? 'is listed twice. Give each key its own "kid"' : undefined;
}

function importKey(jwk: JsonObject): KeyObject | undefined {
  try {
    return createPublicKey({ key: jwk, format: "jwk" });
  } catch {
    return undefined;
  }
}
