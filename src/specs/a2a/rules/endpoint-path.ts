import type { CardRule } from "../card-rule.js";

const CARD_ITSELF = /\/(agent([_-]?card)?\.json|\.well-known\/agent-card|extendedAgentCard)\/?$/i;
const OPERATION =
  /\/(messages?[:/](send|stream)|tasks[:/](send|sendSubscribe|get|cancel|resubscribe)|Send(Streaming)?Message)\/?$/i;

export const endpointPath: CardRule = {
  id: "endpoint-path",
  severity: "warning",
  owner: "A2A",
  why: "Clients send every operation to the endpoint, or add the operation's path to it. The address of one operation, or of the card, answers the rest with an error.",
  example: {
    of: "0.3 card",
    bad: { url: "https://shelf.example.com/a2a/v1/message:send" },
    good: { url: "https://shelf.example.com/a2a" },
  },
  check({ endpoints }, report) {
    for (const { path, label, address } of endpoints) {
      const pathname = address?.url.pathname ?? "";
      const named = CARD_ITSELF.test(pathname) ? "the card itself" : OPERATION.test(pathname) ? "one operation" : "";
      if (!named) continue;
      report({
        path,
        message: `${label} is the address of ${named}, but A2A clients send every request there.`,
        remedy: "Write the address at which the agent takes all requests.",
      });
    }
  },
};
