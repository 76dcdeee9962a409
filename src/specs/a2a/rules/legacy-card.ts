import { quote } from "../../common/words.js";
import type { CardRule } from "../card-rule.js";

export const legacyCard: CardRule = {
  id: "legacy-card",
  severity: "error",
  owner: "Agent Registry",
  refusedByRegistry: true,
  why: "Agent Registry takes only A2A 0.3 and 1.0 cards, and current SDKs cannot call an older agent. `specgate migrate` rewrites the card. Under the `spec` profile it is a warning.",
  example: { of: "0.3 card", bad: {}, good: { protocolVersion: "0.3.0" } },
  check({ spec: { format, json }, policy, faults }, report) {
    if (format !== "a2a-legacy") return;
    if (json.url === undefined && !faults.some(({ meant }) => meant?.name === "url")) {
      report({
        path: [],
        covers: [["url"]],
        message:
          'The card names no endpoint: it has neither "supportedInterfaces" (A2A 1.0) nor "url" (earlier versions).',
        remedy: 'Add "supportedInterfaces", or run "specgate migrate" on this file, which asks for what is missing.',
      });
      return;
    }
    const stated = typeof json.protocolVersion === "string" ? json.protocolVersion : undefined;
    const sign = stated
      ? `it speaks A2A ${quote(stated)}`
      : 'it has neither "supportedInterfaces" nor "protocolVersion"';
    const isRefused = policy.profile === "google";
    report({
      path: stated ? ["protocolVersion"] : [],
      severity: isRefused ? "error" : "warning",
      message: `This is a legacy card: ${sign}. ${isRefused ? "Agent Registry takes" : "Current clients expect"} only A2A 0.3 and 1.0.`,
      remedy: `Run "specgate migrate${stated ? "" : " --speaks VERSION"}" on this file${stated ? "" : ", with the A2A version that the server really speaks"}.`,
    });
  },
};
