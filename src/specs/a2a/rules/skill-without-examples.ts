import { placeOf } from "../../common/naming.js";
import { capitalise } from "../../common/words.js";
import type { CardRule } from "../card-rule.js";

export const skillWithoutExamples: CardRule = {
  id: "skill-without-examples",
  severity: "notice",
  owner: "Agent Registry",
  why: "The registry builds its keyword index from skills, and orchestrators use examples to choose one.",
  example: { of: "skill", bad: {}, good: { examples: ["Which branch has a star atlas?"] } },
  check({ spec: card }, report) {
    for (const { path, examples } of card.skills) {
      if (examples.length > 0) continue;
      report({
        path,
        about: [...path, "examples"],
        message: `${capitalise(placeOf(card, path))} has no examples, which help searches and orchestrators find it.`,
        remedy: 'Add a request or two to "examples".',
      });
    }
  },
};
