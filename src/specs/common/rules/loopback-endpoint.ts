import type { Rule } from "../rule.js";
import type { Subject } from "../subject.js";

export const loopbackEndpoint: Rule<Subject> = {
  id: "loopback-endpoint",
  severity: "warning",
  owner: "specgate",
  why: "A registry accepts localhost and 0.0.0.0, and then sends every caller to its own machine. It is an error once a destination is configured.",
  example: { of: "0.3 card", bad: { url: "http://localhost:8000" }, good: { url: "https://shelf.example.com" } },
  check({ endpoints, policy }, report) {
    for (const { path, label, address } of endpoints) {
      if (address?.reach !== "loopback") continue;
      report({
        path,
        severity: policy.registering ? "error" : "warning",
        message: `${label} points each caller at its own machine${policy.registering ? ", so specgate will not register it" : ""}.`,
        remedy:
          'Write the deployed address, or "${AGENT_URL}" with a value in "vars". For a local demo, set "register: false" in specgate.yml.',
      });
    }
  },
};
