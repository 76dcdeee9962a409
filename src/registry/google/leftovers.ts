import type { Withheld } from "../../gate/registration.js";
import type { ServiceOutcome } from "../../report/registry-outcome.js";
import { quote } from "../../specs/common/words.js";
import { type Run, skipped } from "../destination.js";
import type { Claim } from "./claims.js";
import { type Inventory, type OwnService, pathsOf } from "./inventory.js";
import type { ListedService } from "./service.js";

/** Our services that no spec of this run will update: each is deleted, or is an orphan whose reason says why not. */
export type Leftovers = Map<ListedService, ServiceOutcome>;

const BY_HAND = "If it is no longer wanted, delete the service in the registry.";

/** The rows of withheld specs, and the fate of each service that the claims leave over. */
export function sortLeftovers(
  claims: readonly Claim[],
  inventory: Inventory,
): { withheld: ServiceOutcome[]; leftovers: Leftovers } {
  const inUse = new Set(claims.map((claim) => (claim.conflict ? claim.previous : claim.target)));
  const spare = new Set(inventory.own.filter((service) => !inUse.has(service)));
  const successors = successorsOf(claims, inventory);
  let unreadable: Withheld | undefined;

  const withheld = inventory.run.withheld.map((spec) => {
    const services = servicesOf(spec, inventory).filter((service) => spare.delete(service));
    if (services.length === 0 && !spec.urls) unreadable ??= spec;
    return { ...skipped(spec, services[0]?.id), registryResource: services[0]?.registryResource };
  });

  const leftovers = [...spare].map((service): [ListedService, ServiceOutcome] => {
    const successor = inventory.isElsewhere(service) ? undefined : successors.get(service);
    const fact = successor ? `The spec of ${quote(service.id)} ${changeIn(successor, service)}.` : "Its file is gone.";
    const kept = successor ? whyNotReplaced(successor) : whyNotGone(service, inventory, unreadable);
    const held = whyNoDeletions(inventory.run);
    const reason = kept ?? (held && `${fact} ${held}`);
    const { id, mark, registryResource } = service;
    const outcome: ServiceOutcome = reason
      ? { path: mark.path, id, action: "orphan", status: "done", reason, registryResource }
      : { path: mark.path, id, action: "delete", status: "planned", reason: fact };
    return [service, outcome];
  });
  return { withheld, leftovers: new Map(leftovers) };
}

/** A withheld spec may have moved too, so its id and URLs count beside its path. */
function servicesOf({ path, id, urls = [] }: Withheld, inventory: Inventory): OwnService[] {
  const named = inventory.byId.get(id ?? "");
  const others = [...(named ? [named] : []), ...inventory.holdersOf(urls)];
  return [...inventory.from([path]), ...others.filter((service) => inventory.owns(service))];
}

/** For each service, the claim that takes its place. One in conflict comes last, so that it protects what it names. */
function successorsOf(claims: readonly Claim[], inventory: Inventory): Map<ListedService | undefined, Claim> {
  const atPath = (claim: Claim): ListedService[] => inventory.from(pathsOf(claim.spec));
  return new Map([
    ...claims.flatMap((claim) => atPath(claim).map((service) => [service, claim] as const)),
    ...claims.map((claim) => [claim.previous, claim] as const),
    ...claims.filter(({ conflict }) => conflict).map((claim) => [inventory.byId.get(claim.id), claim] as const),
  ]);
}

function changeIn({ spec, id }: Claim, service: ListedService): string {
  if (spec.kind !== service.kind) return "is now of another kind, which no update can change";
  return `now has the id ${quote(id)}`;
}

function whyNotReplaced({ conflict, spec }: Claim): string | undefined {
  return conflict && `The service stays until the conflict of ${quote(spec.path)} is settled.`;
}

function whyNotGone(service: OwnService, inventory: Inventory, unreadable?: Withheld): string | undefined {
  if (inventory.isElsewhere(service)) return `Its file exists, but is not a spec of this run. ${BY_HAND}`;
  if (!service.mark.tracked)
    return `Its file is not in git, so it may only be unbuilt, and is never pruned. ${BY_HAND}`;
  if (!inventory.run.isInTree)
    return "Its file is not in this checkout. Only a run with prune, at the tip of the default branch, deletes a service.";
  return unreadable && `Its file is gone, but may have moved to ${quote(unreadable.path)}. Mend that file first.`;
}

function whyNoDeletions({ registrations, withheld, prune, isInTree }: Run): string | undefined {
  if (registrations.length + withheld.length === 0) return `A run that finds no spec deletes nothing. ${BY_HAND}`;
  if (!prune) return "Turn on prune to delete the service.";
  if (!isInTree) return "Only a run at the tip of the default branch deletes a service.";
  return undefined;
}
