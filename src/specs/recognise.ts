import type { JsonDocument } from "../json/document.js";
import { asObject, isObject, type JsonValue } from "../json/value.js";
import { readCard } from "./a2a/card.js";
import { readToolList } from "./mcp/tool-list.js";
import type { Spec } from "./spec.js";

export type SpecKind = Spec["kind"];

const CARD_KEYS = ["supportedInterfaces", "protocolVersion", "defaultInputModes", "defaultOutputModes"];
const SPEC_KEY_IN_TEXT = new RegExp(`\\b(?:${CARD_KEYS.join("|")}|inputSchema)["']?\\s*:`);

/** What a file is by its content alone. A name, capabilities or skills by themselves prove nothing. */
export function kindByContent(json: JsonValue): SpecKind | undefined {
  const object = asObject(json);
  const hasSkills = Array.isArray(object.skills);
  const isSurelyCard = hasSkills || object.supportedInterfaces !== undefined;
  if (!isSurelyCard && readToolList(json).tools.some((tool) => tool.json.inputSchema !== undefined)) return "tools";
  return CARD_KEYS.some((key) => object[key] !== undefined) || (hasSkills && "url" in object) ? "card" : undefined;
}

/** A file that does not parse but visibly holds a spec's keys is a broken spec. */
export function looksLikeSpec({ value, text }: JsonDocument): boolean {
  if (value !== undefined) return kindByContent(value) !== undefined;
  const visible = text.replaceAll("\0", "");
  return SPEC_KEY_IN_TEXT.test(visible) || (/["']url["']\s*:/.test(visible) && /["']skills["']\s*:\s*\[/.test(visible));
}

/** ERC-8004 borrows the name agent-card.json for a registration of its own. */
export function isErc8004({ value }: JsonDocument): boolean {
  return isObject(value) && typeof value.type === "string" && /eip-8004/i.test(value.type);
}

/** Reads a file that is meant to be a spec, however broken. `hint` is what its name suggests. */
export function readSpec(json: JsonValue, hint?: SpecKind): Spec | undefined {
  const fitsName = (hint === "tools" ? ["tools"] : CARD_KEYS).some((key) => key in asObject(json));
  const kind = hint && fitsName ? hint : (kindByContent(json) ?? likelyKind(json, hint));
  if (kind === "card" && isObject(json)) return readCard(json);
  return kind === "tools" ? readToolList(json) : undefined;
}

function likelyKind(json: JsonValue, hint: SpecKind | undefined): SpecKind | undefined {
  if (typeof json !== "object" || json === null) return undefined;
  const has = (key: string): boolean => key in asObject(json);
  if (hint === "tools") return hint;
  if (["skills", "supported_interfaces"].some(has) || (has("name") && ["url", "capabilities"].some(has))) return "card";
  if (hint === "card") return has("name") ? hint : undefined;
  const { envelope, tools } = readToolList(json);
  return has("tools") || envelope === "reply" || tools.some((tool) => tool.name !== undefined) ? "tools" : undefined;
}
