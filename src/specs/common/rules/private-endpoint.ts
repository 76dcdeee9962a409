import type { Rule } from "../rule.js";
import type { Subject } from "../subject.js";

export const privateEndpoint: Rule<Subject> = {
  id: "private-endpoint",
  severity: "notice",
  owner: "specgate",
  why: "A private host is right for an in-house agent, and a surprise for anyone else who finds it.",
  example: {
    of: "0.3 card",
    bad: { url: "https://shelf.internal/a2a" },
    good: { url: "https://shelf.example.com/a2a" },
  },
  check({ endpoints }, report) {
    for (const { path, label, address } of endpoints) {
      if (address?.reach !== "private" || address.url.protocol === "http:") continue;
      report({
        path,
        message: `${label} is on a private host, so only callers inside that network can reach it.`,
        remedy: "If others should call it, write its public address.",
      });
    }
  },
};
