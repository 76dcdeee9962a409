import { placeOf } from "../../common/naming.js";
import { capitalise } from "../../common/words.js";
import type { CardRule } from "../card-rule.js";

/** True of every agent, or left over from a template. */
const EMPTY_WORD =
  /^(|a2a|ai|llm|agent|assistant|bot|model|skill|tool|tag\d?|general|generic|default|misc|other|todo|tbd|string|test|example|sample|demo)s?$/i;

export const unhelpfulTags: CardRule = {
  id: "unhelpful-tags",
  severity: "notice",
  owner: "Agent Registry",
  why: "The registry builds its keyword index from skills. Tags that fit every agent find none.",
  example: { of: "skill", bad: { tags: ["ai", "agent"] }, good: { tags: ["library", "shelves"] } },
  check({ spec: card }, report) {
    for (const { path, tags } of card.skills) {
      if (!tags.every((tag) => EMPTY_WORD.test(tag.trim()))) continue;
      const about = [...path, "tags"];
      report({
        path: tags.length > 0 ? about : path,
        about,
        message: `${capitalise(placeOf(card, path))} has no tag that tells it from other skills, so a keyword search of the registry will miss it.`,
        remedy: 'Put the words that a caller would search for in "tags".',
      });
    }
  },
};
