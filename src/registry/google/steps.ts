import type { JsonObject } from "../../json/value.js";
import type { ServiceOutcome } from "../../report/registry-outcome.js";
import type { ListedService } from "./service.js";

/** A create has no `existing`, and a delete has no `body`. */
export interface Write {
  id: string;
  outcome: ServiceOutcome;
  existing?: ListedService;
  body?: JsonObject;
  /** The services that must first give up a URL or an id. */
  blockers: ListedService[];
  /** Of a deletion: the write that must succeed first, or the agent would be left with no service. */
  replacement?: Write;
}

export interface Step {
  write: Write;
  /** Moves the service off its URLs ahead of its real write. A ring of URLs needs that, and so does a replacement. */
  parks: boolean;
  after: Step[];
}

/** Orders the writes so that each URL is released before it is claimed. */
export function inOrder(writes: readonly Write[]): Step[] {
  const writeOf = new Map(writes.map((write) => [write.existing, write]));
  const steps: Step[] = [];
  const entered = new Set<Write>();
  const releases = new Map<Write, Step>();

  /** The step after which the write's service has let go of what it held. */
  function release(write: Write): Step {
    const known = releases.get(write);
    if (known) return known;
    // Meeting a write again while it waits for its own blockers closes a ring.
    const parks = entered.has(write) || write.replacement !== undefined;
    entered.add(write);
    const waits = parks ? [] : write.blockers.flatMap((service) => writeOf.get(service) ?? []).map(release);
    const parking = releases.get(write);
    const step = { write, parks, after: parking ? [parking, ...waits] : waits };
    steps.push(step);
    releases.set(write, step);
    return step;
  }

  for (const write of writes) release(write);
  for (const write of writes) {
    if (write.replacement) steps.push({ write, parks: false, after: [write, write.replacement].map(release) });
  }
  return steps;
}
