import { migrateCard } from "../../src/specs/a2a/migrate/migrate.js";

export const URL = "https://agent.example.com/a2a";
export const SKILL = { id: "find", name: "Find", description: "Finds books.", tags: ["books"] };
const COMMON = {
  name: "Library",
  description: "Knows the shelves.",
  version: "2.0.0",
  capabilities: {},
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  skills: [SKILL],
};

export const endpoint = (protocolVersion = "0.3", protocolBinding = "JSONRPC", url = URL) => ({
  url,
  protocolBinding,
  protocolVersion,
});
export const older = (fields = {}) => ({ ...COMMON, url: URL, protocolVersion: "0.3.0", ...fields });
export const current = (fields = {}) => ({ ...COMMON, supportedInterfaces: [endpoint()], ...fields });

export function migrate(card, answers = {}, speaks = undefined) {
  const text = typeof card === "string" ? card : JSON.stringify(card, null, 2);
  return migrateCard(text, { speaks, answers: new Map(Object.entries(answers)) });
}
