import type { Registration } from "../../gate/registration.js";
import { quote } from "../../specs/common/words.js";
import { digest, labelOf, slug, toId } from "../names.js";
import { recognise } from "./identity.js";
import type { Inventory, OwnService } from "./inventory.js";
import type { ListedService } from "./service.js";

/** The id that a spec is to be registered under. */
export interface Claim {
  spec: Registration;
  id: string;
  /** The service that the spec was last registered as. */
  previous?: OwnService;
  /** The service to update. Without one, the spec's service is created. */
  target?: ListedService;
  /** Why the spec cannot have the id. */
  conflict?: string;
}

const OTHER_ID = 'give this spec another "id" in the config';

export function claimIds(inventory: Inventory): Claim[] {
  const { registrations, withheld } = inventory.run;
  const previous = recognise(inventory);
  const heirs = new Map<ListedService, Registration>([...previous].map(([spec, service]) => [service, spec]));
  const configured = new Set([...registrations, ...withheld].flatMap(({ id }) => id ?? []));
  const taken = new Set([...inventory.byId.keys(), ...configured]);
  const adopted = new Set<ListedService>();

  /** A service of someone else's on the spec's URL is the same agent, registered by other means. */
  const lookalike = (spec: Registration): ListedService | undefined => {
    const isFree = (service: ListedService): boolean => !adopted.has(service) && !configured.has(service.id);
    const service = inventory
      .holdersOf(spec.urls)
      .find((holder) => !inventory.owns(holder) && holder.kind === spec.kind && isFree(holder));
    if (service) adopted.add(service);
    return service;
  };

  return registrations.map((spec) => {
    const id = spec.id ?? previous.get(spec)?.id ?? lookalike(spec)?.id ?? newId(spec, taken, inventory.repository);
    const holder = inventory.byId.get(id);
    const target = holder?.kind === spec.kind ? holder : undefined;
    const claim = { spec, id, previous: previous.get(spec), target };
    if (!holder || holder === claim.previous) return claim;
    const conflict = inventory.owns(holder)
      ? whyNotReassigned(holder, heirs.get(holder), inventory)
      : whyNotAdopted(spec, holder, inventory);
    return { ...claim, conflict };
  });
}

/** A name that is taken gains a suffix: a service with another URL is another agent, whatever it is called. */
function newId(spec: Registration, taken: Set<string>, repository: string): string {
  const name = slug(spec.name ?? "") || slug(labelOf(spec.path, repository));
  const words = spec.kind === "toolspec" && !/\bmcp\b/.test(name) ? slug(`${name} mcp`) : name;
  let id = toId(words);
  if (!name) taken.add(id);
  for (let attempt = 0; taken.has(id); attempt++) id = toId(words, digest(6, repository, spec.path, String(attempt)));
  taken.add(id);
  return id;
}

/** The config names a service of ours that was registered from another file. */
function whyNotReassigned(
  holder: OwnService,
  heir: Registration | undefined,
  inventory: Inventory,
): string | undefined {
  const inUse = heir ? heir.id === undefined : inventory.isWithheld(holder) || inventory.isElsewhere(holder);
  if (!inUse) return undefined;
  return `Its id belongs to ${inventory.introduce(holder)}, which still exists. Give one of the two specs another "id" in the config.`;
}

function whyNotAdopted(spec: Registration, holder: ListedService, inventory: Inventory): string | undefined {
  const { mark } = holder;
  const fault = `Its ${spec.id ? "id" : "URL"} belongs to ${inventory.introduce(holder)}.`;
  const otherwise = spec.id ? OTHER_ID : "change the URL";
  if (mark === "newer") return `${fault} Upgrade specgate.`;
  if (holder.kind !== spec.kind) {
    return `${fault} It is another kind of service, and no update can change that. Delete it, or ${otherwise}.`;
  }
  if (mark?.adoptedFrom === inventory.repository) {
    return `${fault} That repository adopted it from this one. Set "register: false" for this spec, or, to take it back, remove the mark from the description of ${quote(holder.id)} and turn on adopt.`;
  }
  return inventory.run.adopt ? undefined : `${fault} Turn on adopt to take it over, or ${otherwise}.`;
}
