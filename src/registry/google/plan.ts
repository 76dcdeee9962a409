import type { ServiceOutcome } from "../../report/registry-outcome.js";
import { capitalise, quote } from "../../specs/common/words.js";
import type { Run } from "../destination.js";
import { type Claim, claimIds } from "./claims.js";
import { Inventory, pathsOf } from "./inventory.js";
import { type Leftovers, sortLeftovers } from "./leftovers.js";
import { type Mark, markedPath } from "./mark.js";
import { bodyOf, type ListedService, readsBackAs } from "./service.js";
import { inOrder, type Step, type Write } from "./steps.js";

export interface Plan {
  /** The rows that need no write. */
  settled: ServiceOutcome[];
  /** Each comes after the steps that it waits for. */
  steps: Step[];
}

/** What it takes to make the listed services match the run's specs. Pure. */
export function plan(services: readonly ListedService[], run: Run): Plan {
  const inventory = new Inventory(services, run);
  const { claims, withheld, leftovers } = settle(claimIds(inventory), inventory);
  const settled = [...withheld];
  const writes: Write[] = [];
  const replacements = new Map<ListedService | undefined, Write>();
  for (const claim of claims) {
    const write = claim.conflict ? undefined : writeFor(claim, inventory);
    if (write) {
      writes.push(write);
      replacements.set(claim.previous, write);
    } else settled.push(settledRow(claim));
  }

  const wantedIds = new Set(writes.map(({ id }) => id));
  for (const [service, outcome] of leftovers) {
    // Parking frees a URL. Only the deletion itself frees an id.
    const replacement = wantedIds.has(service.id) ? undefined : replacements.get(service);
    if (outcome.action !== "delete") settled.push(outcome);
    else writes.push({ id: service.id, outcome, existing: service, blockers: [], replacement });
  }
  return { settled, steps: inOrder(writes) };
}

/** A spec in conflict leaves its service as it is, which can block the next spec: repeat until none is added. */
function settle(claims: Claim[], inventory: Inventory): { claims: Claim[] } & ReturnType<typeof sortLeftovers> {
  const sorted = sortLeftovers(claims, inventory);
  const updated = new Set(claims.map(({ conflict, target }) => (conflict ? undefined : target)));
  const frozen = new Set<ListedService>(claims.flatMap(({ conflict, previous }) => (conflict && previous) || []));
  const judged = claims.map((claim) => {
    if (claim.conflict) return claim;
    const conflict =
      claim.target && frozen.has(claim.target)
        ? `Its id belongs to ${inventory.introduce(claim.target)}. Settle the conflict of that file first.`
        : whyBlocked(claim, updated, sorted.leftovers, inventory);
    return conflict ? { ...claim, conflict } : claim;
  });
  return judged.every((claim, index) => claim === claims[index]) ? { claims, ...sorted } : settle(judged, inventory);
}

/** The services that have to change or go first: those on the spec's URLs or id, and one that a create would double. */
function blockersOf({ spec, id, previous, target }: Claim, inventory: Inventory): ListedService[] {
  const displaced = target ? [] : [previous, inventory.byId.get(id)];
  const blockers = new Set([...displaced, ...inventory.holdersOf(spec.urls)]);
  return [...blockers].flatMap((service) => (service && service !== target ? service : []));
}

function whyBlocked(
  claim: Claim,
  updated: Set<ListedService | undefined>,
  leftovers: Leftovers,
  inventory: Inventory,
): string | undefined {
  const blocker = blockersOf(claim, inventory).find(
    (service) => !updated.has(service) && leftovers.get(service)?.action !== "delete",
  );
  if (!blocker) return undefined;
  const kept = leftovers.get(blocker)?.reason;
  if (blocker === claim.previous && kept) {
    return `${kept} A new service then replaces it, without its IAM bindings. To keep it, undo the change.`;
  }
  const url = claim.spec.urls.find((candidate) => blocker.urls.includes(candidate));
  const fault = `${url ? `the URL ${quote(url)}` : "its id"} belongs to ${inventory.introduce(blocker)}.`;
  return `${capitalise(fault)} ${kept ?? wayAround(blocker, claim, inventory)}`;
}

function wayAround(blocker: ListedService, { spec }: Claim, inventory: Inventory): string {
  if (inventory.owns(blocker)) return "That file is not registered in this run. Mend it first, or delete its service.";
  const adoption = `, or take it over with adopt and "id: ${blocker.id}" in the config`;
  return `Change the URL, or delete that service${blocker.kind === spec.kind ? adoption : ""}.`;
}

function writeFor(claim: Claim, inventory: Inventory): Write | undefined {
  const { spec, id, target } = claim;
  const mark = markFor(claim, inventory);
  const body = bodyOf(spec, id, mark);
  if (target && readsBackAs(body, target.body)) return undefined;
  const outcome: ServiceOutcome = {
    path: spec.path,
    id,
    action: target ? "update" : "create",
    status: "planned",
    reason: target && remarkOn(target, mark, inventory),
    registryResource: target?.registryResource,
  };
  return { id, outcome, body, existing: target, blockers: blockersOf(claim, inventory) };
}

function markFor({ spec, target }: Claim, { run, repository }: Inventory): Mark {
  const trackedPath = pathsOf(spec).find((path) => run.isTracked(path));
  const path = markedPath(trackedPath ?? spec.path);
  const old = typeof target?.mark === "object" ? target.mark : undefined;
  const adoptedFrom = old?.repository === repository ? old.adoptedFrom : old?.repository;
  // A shortened path is in no tree, and must not pass for a file that is gone.
  return { repository, path, tracked: path === trackedPath, adoptedFrom };
}

function remarkOn(target: ListedService, mark: Mark, inventory: Inventory): string | undefined {
  if (!inventory.owns(target)) return `Adopts ${inventory.introduce(target)}.`;
  return target.mark.path === mark.path ? undefined : `Moved from ${quote(target.mark.path)}.`;
}

function settledRow({ spec: { path, id: configured }, id, conflict, target, previous }: Claim): ServiceOutcome {
  if (!conflict) return { path, id, action: "unchanged", status: "done", registryResource: target?.registryResource };
  return { path, id: configured ?? previous?.id ?? target?.id, action: "conflict", status: "failed", reason: conflict };
}
