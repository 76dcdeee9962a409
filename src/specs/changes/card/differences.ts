import { asObject, type JsonPath, valueAt } from "../../../json/value.js";
import type { Capability, Card, Extension, Skill } from "../../a2a/card.js";
import { OLD_ENDPOINT_KEYS, OLD_EXTENDED_CARD } from "../../a2a/leftovers.js";
import { isOn } from "../../common/stringly.js";
import { attempt, Budget } from "../budget.js";
import { groupBy, sortedUnion } from "../collections.js";
import { detailDifferences } from "../details.js";
import type { Difference, Differences, ExtensionUse } from "../difference.js";
import { entryDifferences } from "../entries.js";
import { isEqual } from "../equality.js";
import { Access } from "./access.js";
import { asMeant } from "./as-meant.js";
import { endpointDifferences } from "./endpoints.js";
import { defaultModeDifferences, skillModeDifferences } from "./modes.js";

const SECURITY = ["security", "securityRequirements"];
const COMPARED_IN_SKILL = ["id", "inputModes", "outputModes", ...SECURITY];
const COMPARED_IN_CAPABILITIES = [
  "streaming",
  "pushNotifications",
  "extendedAgentCard",
  "stateTransitionHistory",
  "extensions",
];
const COMPARED_IN_CARD = [
  ...["$schema", "skills", "supportedInterfaces", "defaultInputModes", "defaultOutputModes"],
  ...["capabilities", "supportsAuthenticatedExtendedCard", "securitySchemes", "authentication", ...SECURITY],
];

export function cardDifferences(before: Card | undefined, after: Card | undefined): Differences[] {
  if (before && after) return isEqual(before.json, after.json) ? [] : compareCards(...asMeant(before, after));
  if (!before && !after) return [];
  return [
    { owner: "agent", list: [{ kind: after ? "added" : "removed", path: [] }] },
    ...skillDifferences(before, after, () => []),
  ];
}

function compareCards(before: Card, after: Card): Differences[] {
  const budget = new Budget([before.json, after.json]);
  const access = new Access(before, after, budget);
  const skills = skillDifferences(before, after, (old, now) => [
    ...bounded("modes", now.path, () => skillModeDifferences([before, old], [after, now], budget)),
    ...bounded("authentication", now.path, () => access.ofSkill(old, now)),
    ...detailDifferences(old.json, now.json, { path: now.path, compared: COMPARED_IN_SKILL }),
  ]);
  // In two 1.0 cards the older fields are leftovers, which no endpoint accounts for.
  const areBothCurrent = before.format === "a2a-1.0" && after.format === "a2a-1.0";
  const compared = areBothCurrent ? COMPARED_IN_CARD : [...COMPARED_IN_CARD, ...OLD_ENDPOINT_KEYS];
  const list = [
    ...endpointDifferences(before, after),
    ...bounded("authentication", [], () => access.ofCard()),
    ...capabilityDifferences(before, after),
    ...extensionDifferences(before, after),
    ...defaultModeDifferences(before, after),
    ...detailDifferences(before.json, after.json, { path: [], compared }),
  ];
  return [{ owner: "agent", list }, ...skills];
}

function bounded(what: "modes" | "authentication", path: JsonPath, compare: () => Difference[]): Difference[] {
  return attempt(compare) ?? [{ kind: "too-complex", what, path }];
}

function skillDifferences(
  before: Card | undefined,
  after: Card | undefined,
  compare: (before: Skill, after: Skill) => Difference[],
): Differences[] {
  return entryDifferences({
    owner: "skill",
    before: before?.skills ?? [],
    after: after?.skills ?? [],
    listPath: ["skills"],
    idOf: (skill) => skill.id,
    compare,
  });
}

function capabilityDifferences(before: Card, after: Card): Difference[] {
  const switches = (Object.keys(after.capabilities) as Capability[]).map((name): [string, boolean, boolean] => [
    name,
    before.capabilities[name],
    after.capabilities[name],
  ]);
  // 1.0 has no way to say this, so it is compared only between older cards.
  if (before.format !== "a2a-1.0" && after.format !== "a2a-1.0") {
    const keepsHistory = ({ json }: Card): boolean => isOn(asObject(json.capabilities).stateTransitionHistory);
    switches.push(["stateTransitionHistory", keepsHistory(before), keepsHistory(after)]);
  }
  const pathOf = (name: string): JsonPath =>
    name === "extendedAgentCard" && after.format !== "a2a-1.0" ? OLD_EXTENDED_CARD : ["capabilities", name];
  return [
    ...switches
      .filter(([, was, on]) => was !== on)
      .map(([name, , on]): Difference => ({ kind: "capability", name, on, path: pathOf(name) })),
    ...detailDifferences(before.json.capabilities, after.json.capabilities, {
      path: ["capabilities"],
      prefix: "capabilities.",
      compared: COMPARED_IN_CAPABILITIES,
    }),
  ];
}

function extensionDifferences(before: Card, after: Card): Difference[] {
  const byUri = (card: Card): Map<string, Extension[]> => groupBy(card.extensions, ({ uri }) => uri ?? "");
  const useOf = (entries: Extension[]): ExtensionUse =>
    entries.length === 0 ? "absent" : entries.some(({ required }) => required) ? "required" : "optional";
  const [oldByUri, newByUri] = [byUri(before), byUri(after)];
  return sortedUnion(oldByUri.keys(), newByUri.keys()).flatMap((uri): Difference[] => {
    const [old, now] = [oldByUri.get(uri) ?? [], newByUri.get(uri) ?? []];
    const path = now[0]?.path ?? ["capabilities", "extensions"];
    const use: Difference[] =
      useOf(old) === useOf(now) ? [] : [{ kind: "extension", uri, before: useOf(old), after: useOf(now), path }];
    if (!old[0] || !now[0]) return use;
    const place = { path, prefix: `extensions[${path.at(-1)}].`, compared: ["uri", "required"] };
    return [...use, ...detailDifferences(valueAt(before.json, old[0].path), valueAt(after.json, path), place)];
  });
}
