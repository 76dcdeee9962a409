import { findStrings } from "../../../json/strings.js";
import { type JsonPath, valueAt } from "../../../json/value.js";
import { placeOf } from "../../common/naming.js";
import { capitalise } from "../../common/words.js";
import type { Card } from "../card.js";
import type { CardRule } from "../card-rule.js";

export const fragileSignature: CardRule = {
  id: "fragile-signature",
  severity: "notice",
  owner: "A2A SDKs",
  why: "Official SDKs have disagreed on how to sign non-ASCII text and values that equal their default, so such a card may verify in only some of them.",
  example: {
    of: "signed card",
    bad: { capabilities: { extensions: [{ uri: "urn:example:loans", required: false }] } },
    good: { capabilities: { extensions: [{ uri: "urn:example:loans" }] } },
  },
  check({ spec: card }, report) {
    if (!card.signed) return;
    const remedy = "Verify the card with each SDK that your callers use.";
    const [foreign] = findStrings(card.json, (text) => /[^\0-\x7f]/.test(text));
    if (foreign) {
      const message = `${capitalise(placeOf(card, foreign.path))} holds non-ASCII text, which official SDKs have signed differently.`;
      report({ path: foreign.path, message, remedy });
    }
    for (const path of spelledOutDefaults(card)) {
      const message = `${capitalise(placeOf(card, path))} spells out its default, and official SDKs have disagreed on whether a signature covers that.`;
      report({ path, message, remedy: "Leave it out, and sign the card again." });
    }
  },
};

function spelledOutDefaults(card: Card): JsonPath[] {
  const within = (owners: { path: JsonPath }[], keys: string[]): JsonPath[] =>
    owners.flatMap(({ path }) => keys.map((key) => [...path, key]));
  return [
    ["capabilities", "extensions"],
    ["securitySchemes"],
    ["securityRequirements"],
    ...within(card.extensions, ["required", "description"]),
    ...within(card.interfaces, ["tenant"]),
    ...within(card.skills, ["examples", "inputModes", "outputModes", "securityRequirements"]),
    ...within(card.schemes, ["description", "bearerFormat"]),
    ...within(
      card.schemes.flatMap(({ flows }) => flows),
      ["pkceRequired", "refreshUrl"],
    ),
  ].filter((path) => ["false", '""', "[]", "{}"].includes(JSON.stringify(valueAt(card.json, path))));
}
