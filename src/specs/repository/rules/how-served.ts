import type { RuleInfo } from "../../common/rule.js";

export const howServed: RuleInfo = {
  id: "how-served",
  severity: "warning",
  owner: "A2A",
  why: "Clients fetch a card from its well-known path, expect JSON, and cache it by its headers. Advice on caching is a notice.",
  example: {
    of: "situation",
    bad: "A card served only at /.well-known/agent.json, as text/plain.",
    good: "A card at /.well-known/agent-card.json, as application/json, with Cache-Control and an ETag.",
  },
};
