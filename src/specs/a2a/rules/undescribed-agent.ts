import { placeOf } from "../../common/naming.js";
import { capitalise } from "../../common/words.js";
import type { CardRule } from "../card-rule.js";

export const undescribedAgent: CardRule = {
  id: "undescribed-agent",
  severity: "warning",
  owner: "A2A",
  why: "Orchestrators route requests by the descriptions of an agent and its skills. They were optional only before 0.3.",
  example: { of: "legacy card", bad: {}, good: { description: "Finds books in the library." } },
  check({ spec: card }, report) {
    for (const { path, description } of [{ path: [], description: card.description }, ...card.skills]) {
      if (description?.trim()) continue;
      const about = [...path, "description"];
      report({
        path: description === undefined ? path : about,
        about,
        message: `${capitalise(placeOf(card, path))} has no description, which is what A2A orchestrators route by.`,
        remedy: 'Say in "description" what it does.',
      });
    }
  },
};
