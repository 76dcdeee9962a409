import type { JsonPath } from "../../../json/value.js";
import type { Card, Skill } from "../../a2a/card.js";
import { knownMode } from "../../a2a/near-misses.js";
import type { Budget } from "../budget.js";
import { sortedUnion } from "../collections.js";
import type { Difference, Side } from "../difference.js";

const SIDES: Side[] = ["input", "output"];
const DEFAULT_KEYS = { input: "defaultInputModes", output: "defaultOutputModes" };

/** A change to the defaults is told once, for all the skills that follow them. */
export function defaultModeDifferences(before: Card, after: Card): Difference[] {
  return SIDES.flatMap((side) => {
    const key = `${side}Modes` as const;
    const following = (card: Card): Skill[] => card.skills.filter((skill) => skill[key].length === 0);
    const followed = new Set(following(before).map(({ id }) => id));
    const existed = new Set(before.skills.map(({ id }) => id));
    const areUnused =
      after.skills.some(({ id }) => existed.has(id)) && !following(after).some(({ id }) => followed.has(id));
    return compareModes(before[key], after[key], side, [DEFAULT_KEYS[side]]).map((difference) =>
      areUnused && difference.kind === "modes-removed" ? { ...difference, kind: "unused-modes-removed" } : difference,
    );
  });
}

export function skillModeDifferences(before: [Card, Skill], after: [Card, Skill], budget: Budget): Difference[] {
  return SIDES.flatMap((side) => {
    const key = `${side}Modes` as const;
    if (before[1][key].length === 0 && after[1][key].length === 0) return [];
    const effective = ([card, skill]: [Card, Skill]): string[] => (skill[key].length > 0 ? skill : card)[key];
    const [old, now] = [effective(before), effective(after)];
    for (const modes of [old, now]) for (const mode of modes) budget.spend(1 + mode.length / 16);
    return compareModes(old, now, side, [...after[1].path, key]);
  });
}

function compareModes(before: string[], after: string[], side: Side, path: JsonPath): Difference[] {
  const [old, now] = [sortedUnion(before.map(mediaType)), sortedUnion(after.map(mediaType))];
  const [had, has] = [new Set(old), new Set(now)];
  // A bare word such as "image" is no media type, and spelling it out as "image/png" takes nothing away.
  const words = new Set(now.flatMap((mode) => mode.split("/")));
  const isKept = (mode: string): boolean =>
    has.has(mode) || has.has("*/*") || has.has(`${mode.split("/")[0]}/*`) || words.has(mode);
  const found: Difference[] = [];
  const removed = old.filter((mode) => !isKept(mode));
  if (removed.length > 0) found.push({ kind: "modes-removed", side, modes: removed, path });
  const added = now.filter((mode) => !had.has(mode));
  if (added.length > 0) found.push({ kind: "modes-added", side, modes: added, path });
  return found;
}

function mediaType(mode: string): string {
  const plain = mode.toLowerCase().replaceAll(" ", "");
  return knownMode(plain) ?? plain;
}
