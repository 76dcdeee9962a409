import { quote } from "../../common/words.js";
import type { CardRule } from "../card-rule.js";

export const protocolVersion: CardRule = {
  id: "protocol-version",
  severity: "error",
  owner: "Agent Registry",
  refusedByRegistry: true,
  why: "A2A 1.0 changed the card's shape, so changing only the version makes a card that neither version can read.",
  example: { of: "0.3 card", bad: { protocolVersion: "1.0" }, good: { protocolVersion: "0.3.0" } },
  check({ spec: { format, json }, faults }, report) {
    const fault = faults.find(({ kind, path }) => kind === "pattern" && path[0] === "protocolVersion");
    if (format !== "a2a-0.3" || !fault) return;
    report({
      path: fault.path,
      covers: json.url === undefined ? [fault.path, ["url"]] : [fault.path],
      message: `The card claims A2A ${quote(String(fault.value))}, but has no "supportedInterfaces". A top-level "protocolVersion" belongs to 0.3, and Agent Registry takes only 0.3.x there.`,
      remedy: 'Run "specgate migrate" on this file if the server speaks 1.0, or write "0.3.0" if it speaks 0.3.',
    });
  },
};
