import type { JsonValue } from "../../../json/value.js";
import { showJson } from "../../common/naming.js";
import type { CardRule } from "../card-rule.js";

const USUAL = new Map<unknown, JsonValue>([
  ["capabilities", {}],
  ["defaultInputModes", ["text/plain"]],
  ["defaultOutputModes", ["text/plain"]],
]);

export const missingDefaults: CardRule = {
  id: "missing-defaults",
  severity: "warning",
  owner: "A2A",
  excuses: ["missing-field"],
  why: "Agent Registry calls `capabilities` and the two default modes optional, but A2A requires them and SDKs refuse a card without them. Under the `spec` profile it is an error.",
  example: { of: "card", bad: {}, good: { capabilities: {} } },
  check({ spec: card, faults, policy }, report) {
    if (card.format === "a2a-legacy") return;
    for (const { kind, path } of faults) {
      const [key] = path;
      const value = USUAL.get(key);
      if (kind !== "missing" || path.length > 1 || value === undefined) continue;
      const isGuess = key !== "capabilities";
      report({
        path: [],
        about: path,
        covers: [path],
        severity: policy.profile === "google" ? "warning" : "error",
        message: `The card has no "${key}". Agent Registry does without it, but A2A requires it and SDKs refuse the card.`,
        remedy: `Add "${key}": ${showJson(value)}${isGuess ? ", or whichever media types the agent uses" : ""}.`,
        fix: { title: `Add "${key}"`, safe: !isGuess, edits: [{ op: "set", path, value }] },
      });
    }
  },
};
