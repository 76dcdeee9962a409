import type { JsonEdit } from "../../../json/edit-types.js";
import { asObject, itemsOf, valueAt } from "../../../json/value.js";
import type { Fix, Problem } from "../../common/rule.js";
import { listOf } from "../../common/words.js";
import { type Card, type Interface, readOlderInterfaces } from "../card.js";
import type { CardRule } from "../card-rule.js";
import { OLD_ENDPOINT_KEYS, OLD_EXTENDED_CARD, OLD_HISTORY } from "../leftovers.js";
import { knownBinding } from "../near-misses.js";

type Leftover = Omit<Problem, "message"> & { what: string };

const INTERFACES = ["supportedInterfaces"];
const NULL_INTERFACES: Problem = {
  path: INTERFACES,
  onKey: true,
  covers: [INTERFACES],
  message: 'The card has "supportedInterfaces": null beside "url". That key marks a 1.0 card, which may have no "url".',
  remedy: "Remove it.",
  fix: { title: "Remove it", safe: true, edits: [{ op: "remove", path: INTERFACES }] },
};

export const leftoverField: CardRule = {
  id: "leftover-field",
  severity: "error",
  owner: "Agent Registry",
  refusedByRegistry: true,
  payloadOnly: true,
  why: "Agent Registry refuses a 1.0 card that still has fields of 0.3. To keep them for older clients, set `trim: true`. Under the `spec` profile it is a warning.",
  example: { of: "card", bad: { url: "https://shelf.example.com/a2a" }, good: {} },
  check({ spec: card, policy }, report) {
    const isRefused = policy.profile === "google";
    const severity = isRefused ? "error" : "warning";
    if (card.format !== "a2a-1.0") {
      if (card.json.supportedInterfaces === null) report({ ...NULL_INTERFACES, severity });
      return;
    }
    for (const { what, ...problem } of leftovers(card)) {
      report({
        covers: [problem.path],
        ...problem,
        onKey: true,
        severity,
        message: `${what}, so ${isRefused ? "Agent Registry refuses the card" : "1.0 clients ignore it"}.`,
      });
    }
  },
};

function* leftovers(card: Card): Iterable<Leftover> {
  const keys = OLD_ENDPOINT_KEYS.filter((key) => card.json[key] !== undefined);
  if (keys[0]) {
    const named = listOf(keys.map((key) => `"${key}"`));
    yield {
      path: [keys[0]],
      covers: keys.map((key) => [key]),
      what: `This 1.0 card has ${named} of A2A 0.3 beside "supportedInterfaces"`,
      remedy: `Run "specgate migrate" on this file, or remove ${named}. If 0.3 clients need the file as it is, set "trim: true" for it in specgate.yml.`,
      fix: removeEndpointKeys(card, keys),
    };
  }
  if (valueAt(card.json, OLD_HISTORY) !== undefined) {
    yield {
      path: OLD_HISTORY,
      what: 'The capability "stateTransitionHistory" is gone from A2A 1.0',
      remedy: "Remove it.",
      fix: { title: "Remove it", safe: true, edits: [{ op: "remove", path: OLD_HISTORY }] },
    };
  }
  if (valueAt(card.json, OLD_EXTENDED_CARD) !== undefined) {
    yield {
      path: OLD_EXTENDED_CARD,
      what: '"supportsAuthenticatedExtendedCard" is gone from A2A 1.0',
      remedy: 'Write "extendedAgentCard" in "capabilities" instead.',
      fix: moveExtendedCard(card),
    };
  }
}

/** Only when no endpoint is lost. Even then 0.3 clients lose their way in, unless there never was a `url`. */
function removeEndpointKeys({ json, interfaces }: Card, keys: string[]): Fix | undefined {
  const route = ({ url, binding = "" }: Interface): string => `${url} ${knownBinding(binding) ?? binding}`;
  const kept = new Set(interfaces.map(route));
  // A "url" without a transport names none that could be lost.
  const isKept = (old: Interface): boolean =>
    old.path.length === 0 && json.preferredTransport === undefined
      ? interfaces.some(({ url }) => url === old.url)
      : kept.has(route(old));
  const older = readOlderInterfaces(json).filter(({ url }) => url !== undefined);
  const areAllRead = older.length === itemsOf(json.url).length + itemsOf(json.additionalInterfaces).length;
  const isVersioned = json.protocolVersion === undefined || interfaces.every((item) => item.protocolVersion);
  if (interfaces.length === 0 || !isVersioned || !areAllRead || !older.every(isKept)) return undefined;
  const edits = keys.map((key): JsonEdit => ({ op: "remove", path: [key] }));
  return { title: "Remove the 0.3 fields", safe: json.url === undefined, edits };
}

function moveExtendedCard({ json }: Card): Fix | undefined {
  const value = json.supportsAuthenticatedExtendedCard;
  const current = asObject(json.capabilities).extendedAgentCard;
  if (typeof value !== "boolean" || (current !== undefined && current !== value)) return undefined;
  const edits: JsonEdit[] = [{ op: "remove", path: OLD_EXTENDED_CARD }];
  if (value && current === undefined) edits.push({ op: "set", path: ["capabilities", "extendedAgentCard"], value });
  return { title: 'Move it into "capabilities"', safe: true, edits };
}
