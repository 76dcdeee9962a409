import type { Rule } from "../rule.js";
import type { Subject } from "../subject.js";

export const insecureEndpoint: Rule<Subject> = {
  id: "insecure-endpoint",
  severity: "error",
  owner: "A2A",
  why: "Production endpoints must use TLS: over plain http, credentials travel in the clear. For a private host it is a warning.",
  example: {
    of: "0.3 card",
    bad: { url: "http://shelf.example.com/a2a" },
    good: { url: "https://shelf.example.com/a2a" },
  },
  check({ spec, endpoints }, report) {
    for (const { text, path, label, address } of endpoints) {
      if (address?.url.protocol !== "http:" || address.reach === "loopback") continue;
      const value = text.replace(/^http(:\/\/[^/?#]*?)(?::80)?(?=[/?#]|$)/i, "https$1");
      report({
        path,
        severity: address.reach === "public" ? "error" : "warning",
        message: `${label} is plain http to a ${address.reach} host, so requests and credentials travel in the clear.${spec.kind === "card" ? " A2A requires TLS in production." : ""}`,
        remedy: "Serve it over https, and write that address.",
        fix: path.length > 0 ? { title: "Use https", safe: false, edits: [{ op: "set", path, value }] } : undefined,
      });
    }
  },
};
