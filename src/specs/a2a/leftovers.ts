import { asObject, type JsonPath, valueAt } from "../../json/value.js";
import type { Card } from "./card.js";
import type { Scheme } from "./security.js";

/** How 0.3 tells its endpoints. In 1.0 all of it is `supportedInterfaces`. */
export const OLD_ENDPOINT_KEYS = ["url", "preferredTransport", "additionalInterfaces", "protocolVersion"];
export const OLD_EXTENDED_CARD = ["supportsAuthenticatedExtendedCard"];
export const OLD_HISTORY = ["capabilities", "stateTransitionHistory"];

/** The 0.3 keys that a compatibility layer writes beside a scheme's 1.0 wrapper. */
export function keysBesideWrapper(card: Card, { path }: Scheme): JsonPath[] {
  const isWrapped = path.length === 3;
  const outer = path.slice(0, 2);
  const keys = isWrapped ? Object.keys(asObject(valueAt(card.json, outer))) : [];
  return keys.filter((key) => !key.endsWith("SecurityScheme")).map((key) => [...outer, key]);
}

/** What `trim` removes from a card with both shapes. `security` goes only where the 1.0 key stands beside it. */
export function trimmablePaths(card: Card): JsonPath[] {
  if (card.format !== "a2a-1.0") return [];
  const secured = [{ path: [], requirements: card.requirements }, ...card.skills].filter(
    ({ path, requirements }) => requirements.length > 0 || isEmptyList(valueAt(card.json, [...path, "security"])),
  );
  const newUrls = new Set(card.interfaces.filter((item) => !speaks03(item.protocolVersion)).map((item) => item.url));
  const repeats = card.interfaces.filter((item) => speaks03(item.protocolVersion) && newUrls.has(item.url));
  return [
    ...OLD_ENDPOINT_KEYS.map((key) => [key]),
    OLD_EXTENDED_CARD,
    OLD_HISTORY,
    ...secured.map(({ path }) => [...path, "security"]),
    ...card.schemes.flatMap((scheme) => keysBesideWrapper(card, scheme)),
    ...repeats.map((item) => item.path),
  ].filter((path) => valueAt(card.json, path) !== undefined);
}

function speaks03(version: string | undefined): boolean {
  return /^0\.3(\.|$)/.test(version ?? "");
}

function isEmptyList(value: unknown): boolean {
  return Array.isArray(value) && value.length === 0;
}
