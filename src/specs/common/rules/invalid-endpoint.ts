import type { Rule } from "../rule.js";
import type { Subject } from "../subject.js";

export const invalidEndpoint: Rule<Subject> = {
  id: "invalid-endpoint",
  severity: "error",
  owner: "A2A",
  refusedByRegistry: true,
  why: "A client has nothing to resolve a relative address against. A gRPC endpoint may be host:port.",
  example: { of: "0.3 card", bad: { url: "/a2a" }, good: { url: "https://shelf.example.com/a2a" } },
  check({ spec, endpoints }, report) {
    for (const { text, path, label, address, isUnfilled } of endpoints) {
      if (address || isUnfilled) continue;
      const fault = text === "" ? "The endpoint is empty" : `${label} is not an absolute http(s) URL`;
      report({
        path,
        message: `${fault}, so no ${spec.kind === "card" ? "A2A" : "MCP"} client can call it.`,
        remedy:
          'Write the whole address, such as "https://agent.example.com/a2a". For a host that varies, use "${HOST}" and "vars".',
      });
    }
  },
};
