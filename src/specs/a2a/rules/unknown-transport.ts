import { quote } from "../../common/words.js";
import type { CardRule } from "../card-rule.js";
import { BINDINGS, knownBinding } from "../near-misses.js";

export const unknownTransport: CardRule = {
  id: "unknown-transport",
  severity: "warning",
  owner: "A2A",
  why: "Clients choose an interface by comparing its binding letter for letter. A binding of your own is named by a URI.",
  example: { of: "0.3 card", bad: { preferredTransport: "jsonrpc" }, good: { preferredTransport: "JSONRPC" } },
  check({ spec: card }, report) {
    for (const { path: interfacePath, binding, bindingKey } of card.interfaces) {
      if (binding === undefined || BINDINGS.includes(binding) || /^[a-z][\w+.-]*:\S+$/i.test(binding)) continue;
      const path = [...interfacePath, bindingKey];
      const meant = knownBinding(binding);
      report({
        path,
        message: `The transport ${quote(binding)} is none of A2A's JSONRPC, GRPC and HTTP+JSON, so standard clients skip this endpoint.`,
        remedy: meant ? `Write "${meant}".` : "Write one of the three, or the URI of your own binding.",
        fix: meant ? { title: `Write "${meant}"`, safe: true, edits: [{ op: "set", path, value: meant }] } : undefined,
      });
    }
  },
};
