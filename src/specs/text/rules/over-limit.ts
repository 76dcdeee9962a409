import { MAX_DEPTH, MAX_VALUES } from "../../../json/limits.js";
import type { JsonPath, JsonValue } from "../../../json/value.js";
import type { Rule } from "../../common/rule.js";
import { formatNumber } from "../../common/words.js";
import type { TextSubject } from "../text-subject.js";

/** Every finding repeats the keys that lead to it. In a small file that cannot add up. */
const MAX_KEY_LENGTH = 500;
const SMALL_FILE_BYTES = 20_000;

export const overLimit: Rule<TextSubject> = {
  id: "over-limit",
  severity: "error",
  owner: "specgate",
  locked: true,
  why: "Anyone can write the files of a pull request, so specgate refuses those far past real use instead of stalling: over 200 levels, over 100,000 values, or in a file of over 20,000 bytes, an object or list under a key of over 500 characters.",
  example: { of: "situation", bad: "A schema nested 1,000 levels deep.", good: "A schema nested 20 levels deep." },
  check({ document }, report) {
    for (const { kind, range } of document.flaws) {
      if (kind === "too-deep") {
        const message = `The file is nested more than ${MAX_DEPTH} levels deep, which is past specgate's limit.`;
        report({ path: [], range, message, remedy: 'Flatten it, with "$ref" for what repeats.' });
      } else if (kind === "too-many-values") {
        const message = `The file holds more than ${formatNumber(MAX_VALUES)} values, which is past specgate's limit.`;
        report({ path: [], range, message, remedy: "Split it into several specs." });
      }
    }
    if (document.savedBytes <= SMALL_FILE_BYTES) return;
    const path = pathToLongKey(document.value);
    if (!path) return;
    const message = `This key is over ${MAX_KEY_LENGTH} characters long, which is past specgate's limit.`;
    report({ path, onKey: true, message, remedy: "Shorten it." });
  },
};

/** Only a key that holds an object or a list has findings below it. */
function pathToLongKey(value: JsonValue | undefined): JsonPath | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  for (const [step, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const rest = String(step).length > MAX_KEY_LENGTH && typeof child === "object" ? [] : pathToLongKey(child);
    if (rest) return [step, ...rest];
  }
  return undefined;
}
