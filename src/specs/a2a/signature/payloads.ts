import { asEscapes } from "../../../json/spelling.js";
import { asObject, type JsonObject, type JsonValue } from "../../../json/value.js";
import { canonical } from "../../common/canonical.js";
import type { Card } from "../card.js";
import { mapValues, signable, withoutDefaults, withoutEmpties } from "./content.js";

/** Each text that an honest signer may have made of this card. The spec and the official SDKs do not agree on one. */
export function possiblePayloads(card: Card): string[] {
  const content = signable(card);
  const bySpec = withoutDefaults(content, () => true);
  const bySdks = withoutEmpties(withoutDefaults(content, () => false));
  const forms = card.format === "a2a-1.0" ? [bySpec, bySdks] : [bySpec, bySdks, ...olderForms(content)];
  return [...new Set(forms.map(canonical).flatMap((text) => [text, escapeAsPython(text)]))];
}

/** A2A 0.3 names no canonical form. The last is its Python SDK's, which leaves out the defaults of its own model. */
function olderForms(content: JsonObject): JsonValue[] {
  const withoutModelDefaults = {
    ...content,
    ...(content.protocolVersion === "0.3.0" && { protocolVersion: null }),
    ...(content.preferredTransport === "JSONRPC" && { preferredTransport: null }),
    securitySchemes: mapValues(asObject(content.securitySchemes), (scheme) => ({ ...asObject(scheme), type: null })),
  };
  return [content, withoutEmpties(content), withoutEmpties(withoutModelDefaults)];
}

/** The Python SDK signs the output of json.dumps, which escapes all but ASCII. */
function escapeAsPython(json: string): string {
  return json.replace(/[^ -~]/g, asEscapes);
}
