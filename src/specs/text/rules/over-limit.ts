import { MAX_DEPTH, MAX_VALUES } from "../../../json/limits.js";
import type { Rule } from "../../common/rule.js";
import { formatNumber } from "../../common/words.js";
import type { TextSubject } from "../text-subject.js";

export const overLimit: Rule<TextSubject> = {
  id: "over-limit",
  severity: "error",
  owner: "specgate",
  locked: true,
  why: "Anyone can write the files of a pull request, so specgate refuses those far past real use instead of stalling.",
  example: { of: "situation", bad: "A schema nested 1,000 levels deep.", good: "A schema nested 20 levels deep." },
  *check({ document }) {
    for (const { kind, range } of document.flaws) {
      if (kind === "too-deep") {
        const message = `The file is nested more than ${MAX_DEPTH} levels deep, which is past specgate's limit.`;
        yield { path: [], range, message, remedy: 'Flatten it, with "$ref" for what repeats.' };
      } else if (kind === "too-many-values") {
        const message = `The file holds more than ${formatNumber(MAX_VALUES)} values, which is past specgate's limit.`;
        yield { path: [], range, message, remedy: "Split it into several specs." };
      }
    }
  },
};
