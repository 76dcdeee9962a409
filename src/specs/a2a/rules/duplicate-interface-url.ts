import { toPointer } from "../../../json/pointer.js";
import { quote } from "../../common/words.js";
import type { CardRule } from "../card-rule.js";

const endpoint = (url: string, protocolBinding: string): Record<string, string> => ({
  url,
  protocolBinding,
  protocolVersion: "1.0",
});

export const duplicateInterfaceUrl: CardRule = {
  id: "duplicate-interface-url",
  severity: "error",
  owner: "Agent Registry",
  refusedByRegistry: true,
  why: "A2A lets two interfaces share a URL, and SDKs with a 0.3 compatibility layer write such cards. Agent Registry refuses them.",
  example: {
    of: "card",
    bad: {
      supportedInterfaces: [endpoint("https://example.com", "JSONRPC"), endpoint("https://example.com", "HTTP+JSON")],
    },
    good: {
      supportedInterfaces: [
        endpoint("https://example.com", "JSONRPC"),
        endpoint("https://example.com/rest", "HTTP+JSON"),
      ],
    },
  },
  check({ spec: card, policy, payload }, report) {
    if (card.format !== "a2a-1.0" || policy.profile !== "google") return;
    const trimmed = new Set(payload.trimmed.map(toPointer));
    const versions = new Map<string, string | undefined>();
    for (const { url, path, protocolVersion } of card.interfaces) {
      if (!url || trimmed.has(toPointer(path))) continue;
      if (versions.has(url)) {
        const isCompatibility =
          [versions.get(url), protocolVersion].filter((each) => each?.startsWith("0.3")).length === 1;
        report({
          path: [...path, "url"],
          message: `Another interface already has the URL ${quote(url)}. Agent Registry refuses a card with one URL twice.`,
          remedy: isCompatibility
            ? 'Set "trim: true" for this file in specgate.yml, which leaves the 0.3 interface out of what is sent.'
            : "Give each interface its own path, or keep only one of them.",
        });
      }
      versions.set(url, protocolVersion);
    }
  },
};
