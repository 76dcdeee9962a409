import type { JsonObject } from "../../../json/value.js";
import { quote } from "../../common/words.js";
import type { CardRule } from "../card-rule.js";

const speaking = (protocolVersion: string): JsonObject => ({
  supportedInterfaces: [{ url: "https://shelf.example.com/a2a", protocolBinding: "JSONRPC", protocolVersion }],
});

export const patchInProtocolVersion: CardRule = {
  id: "patch-in-protocol-version",
  severity: "notice",
  owner: "A2A",
  why: "Clients negotiate by major and minor version, and A2A asks cards to leave the patch number out.",
  example: { of: "card", bad: speaking("1.0.0"), good: speaking("1.0") },
  check({ spec: card }, report) {
    if (card.format !== "a2a-1.0") return;
    for (const { path: interfacePath, protocolVersion = "" } of card.interfaces) {
      const [, value] = /^(\d{1,4}\.\d{1,4})\.\d+$/.exec(protocolVersion) ?? [];
      if (value === undefined) continue;
      const path = [...interfacePath, "protocolVersion"];
      report({
        path,
        message: `The protocol version ${quote(protocolVersion)} has a patch number, which A2A asks cards to leave out.`,
        remedy: "Write only major.minor.",
        fix: { title: "Drop the patch number", safe: true, edits: [{ op: "set", path, value }] },
      });
    }
  },
};
