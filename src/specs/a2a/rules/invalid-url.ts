import { describeValue, placeOf } from "../../common/naming.js";
import { capitalise } from "../../common/words.js";
import type { CardRule } from "../card-rule.js";

export const invalidUrl: CardRule = {
  id: "invalid-url",
  severity: "warning",
  owner: "A2A",
  why: "A card is read far from where it is served, so its links and OAuth addresses must be absolute.",
  example: { of: "card", bad: { documentationUrl: "/docs" }, good: { documentationUrl: "https://example.com/docs" } },
  check({ spec: card, faults }, report) {
    for (const { kind, path, value } of faults) {
      if (kind !== "format") continue;
      report({
        path,
        message: `${capitalise(placeOf(card, path))} is ${value === "" ? "empty" : describeValue(value)}, but A2A expects an absolute URL, and clients cannot follow it.`,
        remedy: `Write the whole address${value === "" ? ", or leave the field out" : ""}.`,
      });
    }
  },
};
