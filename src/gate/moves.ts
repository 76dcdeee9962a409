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
}

/** Git sees a rename only while most lines stay, and knows nothing of copies. Neither takes anything from callers. */
export function findSuccessors(gone: ReadonlyMap<string, Spec>, { current, isAdded }: Present): Map<string, Successor> {
  const successors = new Map<string, Successor>();
  const present = new Map(gone.size > 0 ? current() : []);
  for (const [previousPath, before] of gone) {
    const moved = [...present].find(([path, spec]) => isAdded(path) && kinship(before, spec) > 0);
    const [path, spec] = moved ?? [...present].find(([, other]) => kinship(before, other) === 2) ?? [];
    if (path === undefined || !spec) continue;
    successors.set(previousPath, { path, spec, isMove: moved !== undefined });
    if (moved) present.delete(path);
  }
  return successors;
}

/** 2: surely the same agent or server. 1: likely so. */
function kinship(a: Spec, b: Spec): number {
  if (a.kind === "card" && b.kind === "card") {
    const sharesUrl = a.interfaces.some(({ url }) => url && b.interfaces.some((other) => other.url === url));
    return Number(sharesUrl) + Number(a.name !== undefined && a.name === b.name);
  }
  if (a.kind === "card" || b.kind === "card") return 0;
  const names = new Set(b.tools.map(({ name }) => name));
  return Number(a.tools.filter(({ name }) => names.has(name)).length > a.tools.length / 2);
}
