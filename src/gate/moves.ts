import { isEqual } from "../specs/changes/equality.js";
import type { Spec } from "../specs/spec.js";

/** The file that carries on for a removed one. */
interface Successor {
  path: string;
  spec: Spec;
  /** True for a new file, false for a copy that was there all along. */
  isMove: boolean;
}

interface Present {
  current(): [string, Spec][];
  isAdded(path: string): boolean;
  /** Whether the config gives two tool lists the same server, or neither one. */
  shareServer(path: string, other: string): boolean;
}

/** A name that more specs than this share tells nothing, and trying them all would take quadratic time. */
const MOST_WITH_ONE_TRAIT = 50;

/** Git sees a rename only while most lines stay, and knows nothing of copies. Neither takes anything from callers. */
export function findSuccessors(gone: ReadonlyMap<string, Spec>, present: Present): Map<string, Successor> {
  const byTrait = new Map<string, [string, Spec][]>();
  for (const entry of gone.size > 0 ? present.current() : []) {
    for (const trait of traitsOf(entry[1])) {
      const holders = byTrait.get(trait) ?? [];
      if (holders.length < MOST_WITH_ONE_TRAIT) holders.push(entry);
      byTrait.set(trait, holders);
    }
  }
  const successors = new Map<string, Successor>();
  const taken = new Set<string>();
  for (const [previousPath, before] of gone) {
    const relatives = [...new Set(traitsOf(before).flatMap((trait) => byTrait.get(trait) ?? []))];
    const moved = relatives.find(
      ([path, spec]) => present.isAdded(path) && !taken.has(path) && resembles(before, spec),
    );
    const [path, spec] =
      moved ?? relatives.find(([path, spec]) => isSame(before, spec) && present.shareServer(previousPath, path)) ?? [];
    if (path === undefined || !spec) continue;
    successors.set(previousPath, { path, spec, isMove: moved !== undefined });
    if (moved) taken.add(path);
  }
  return successors;
}

/** A card's name comes first, then its URLs. */
function traitsOf(spec: Spec): string[] {
  if (spec.kind === "tools") return spec.tools.map(({ name }) => `tool ${name}`);
  return [`name ${spec.name}`, ...spec.interfaces.flatMap(({ url }) => (url ? [`url ${url}`] : []))];
}

function sharedTraits(a: Spec, b: Spec): string[] {
  const theirs = new Set(traitsOf(b));
  return traitsOf(a).filter((trait) => theirs.has(trait));
}

/** Likely the same agent or server. */
function resembles(before: Spec, spec: Spec): boolean {
  return sharedTraits(before, spec).length > (before.kind === "tools" ? before.tools.length / 2 : 0);
}

/** Surely so. */
function isSame(before: Spec, spec: Spec): boolean {
  if (before.kind === "tools") return isEqual(before.json, spec.json);
  const [first, second] = sharedTraits(before, spec);
  return first?.startsWith("name") === true && second !== undefined;
}
