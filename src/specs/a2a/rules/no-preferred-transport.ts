import type { CardRule } from "../card-rule.js";

const PATH = ["preferredTransport"];

export const noPreferredTransport: CardRule = {
  id: "no-preferred-transport",
  severity: "warning",
  owner: "A2A 0.3",
  why: "The text of A2A 0.3 requires it although its schema does not, and the Go client finds no transport without it.",
  example: { of: "0.3 card", bad: {}, good: { preferredTransport: "JSONRPC" } },
  check({ spec: { format, json, interfaces } }, report) {
    if (format !== "a2a-0.3" || json.preferredTransport !== undefined || json.url === undefined) return;
    const listed = interfaces.slice(1).find(({ url }) => url === json.url)?.binding;
    report({
      path: [],
      about: PATH,
      message:
        'The card has no "preferredTransport". A2A 0.3 asks for one, and its Go client finds no way to call the agent.',
      remedy: 'Add "preferredTransport": "JSONRPC", which is the default, or whichever transport "url" speaks.',
      fix: {
        title: 'Add "preferredTransport"',
        safe: listed === undefined || listed === "JSONRPC",
        edits: [{ op: "set", path: PATH, value: listed ?? "JSONRPC" }],
      },
    });
  },
};
