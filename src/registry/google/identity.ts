import type { Registration } from "../../gate/registration.js";
import { type Inventory, type OwnService, pathsOf } from "./inventory.js";
import { type ListedService, readsBackAs } from "./service.js";

type Evidence = (spec: Registration, service: OwnService, inventory: Inventory) => boolean;

/** What shows that a service is a spec's, strongest first. Each is tried on every spec before the next is on any. */
const EVIDENCE: Evidence[] = [
  (spec, service) => spec.id === service.id,
  movedIntact,
  (spec, service, inventory) => inventory.specAt(service) === spec && sharesUrl(spec, service),
  (spec, service, inventory) => inventory.specAt(service) === spec,
  movedWithItsUrl,
];

/** Finds the service that each spec was last registered as, among those that have its path or one of its URLs. */
export function recognise(inventory: Inventory): Map<Registration, OwnService> {
  const found = new Map<Registration, OwnService>();
  const taken = new Set<ListedService>();
  for (const evidence of EVIDENCE) {
    for (const spec of inventory.run.registrations) {
      if (found.has(spec)) continue;
      const service = [...inventory.from(pathsOf(spec)), ...inventory.holdersOf(spec.urls)]
        .filter((candidate) => inventory.owns(candidate))
        .find((own) => !taken.has(own) && !inventory.isWithheld(own) && evidence(spec, own, inventory));
      if (!service) continue;
      found.set(spec, service);
      taken.add(service);
    }
  }
  return found;
}

/**
 * The agent has left its old path, and is not the one that was registered from its new path. Going by the path would
 * hand it another agent's id, and with it that agent's IAM bindings.
 */
function movedIntact(spec: Registration, service: OwnService, inventory: Inventory): boolean {
  const occupant = inventory.specAt(service);
  const hasLeft = occupant ? !resembles(occupant, service) : !inventory.isElsewhere(service);
  const wasHere = inventory.from(pathsOf(spec)).some((own) => resembles(spec, own));
  return hasLeft && !wasHere && resembles(spec, service) && sharesUrl(spec, service);
}

function movedWithItsUrl(spec: Registration, service: OwnService, inventory: Inventory): boolean {
  if (spec.kind !== service.kind) return false;
  return !inventory.isElsewhere(service) || readsBackAs(spec.content, service.content);
}

/** A card is known by its name. A tool list has only its tools. */
function resembles({ kind, name, content }: Registration, service: ListedService): boolean {
  if (kind !== service.kind) return false;
  return kind === "agent-card" ? name === service.content.name : readsBackAs(content, service.content);
}

function sharesUrl(spec: Registration, service: ListedService): boolean {
  return spec.urls.some((url) => service.urls.includes(url));
}
