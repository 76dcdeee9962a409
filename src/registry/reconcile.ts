import type { RegistryOutcome, ServiceOutcome } from "../report/registry-outcome.js";
import { UserError } from "../specs/common/user-error.js";
import { count, quote } from "../specs/common/words.js";
import { type Destination, type Run, skipped } from "./destination.js";

/** Needs no token, so that a pull request can refuse what the merge would. */
export function assertSupports(destination: Destination, { prune }: Pick<Run, "prune">): void {
  if (prune && !destination.canList) {
    throw new UserError(`${destination.name} has no list of services, so nothing can be pruned there. Turn prune off.`);
  }
}

/**
 * Makes the destination match the repository, or in a dry run says what that takes. What goes wrong with one service
 * is in its row. A UserError means that nothing was written.
 */
export async function reconcile(destination: Destination, run: Run): Promise<RegistryOutcome> {
  assertSupports(destination, run);
  if (!destination.sync && !run.dryRun) {
    throw new UserError(
      `There is no token for ${destination.name}. Set the registry-token input, or SPECGATE_REGISTRY_TOKEN for the command line.`,
    );
  }
  const sync = run.dryRun && !destination.canList ? undefined : destination.sync;
  if (sync) assertRepository(run.source.repository);
  const services = sync ? await sync(run) : planUnseen(destination, run);
  return {
    destination: destination.name,
    dryRun: run.dryRun,
    services: services.sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path)),
    notes: destination.canList ? notesOn(services, destination) : [],
  };
}

/** The name decides which services are ours. GitLab nests groups, hence more than one slash. */
function assertRepository(repository: string): void {
  if (repository.length > 255 || !/^[\w.~-]+(?:\/[\w.~-]+)+$/.test(repository)) {
    throw new UserError(`The repository ${quote(repository)} cannot own a service. Give it as OWNER/NAME.`);
  }
}

function planUnseen(destination: Destination, run: Run): ServiceOutcome[] {
  const sent = run.registrations.map(
    (registration): ServiceOutcome => ({
      path: registration.path,
      id: destination.idOf(registration, run.source.repository),
      action: "send",
      status: "planned",
    }),
  );
  return [...sent, ...run.withheld.map((spec) => skipped(spec))];
}

function notesOn(services: ServiceOutcome[], destination: Destination): string[] {
  if (!destination.sync) {
    return ["Without a token the registry was not read, so this plan cannot show what is new, unchanged or deleted."];
  }
  const unnamed = services.filter(
    ({ action, status, registryResource }) => action === "create" && status === "done" && !registryResource,
  );
  if (unnamed.length === 0) return [];
  return [
    `The registry has not given the registryResource of ${count(unnamed.length, "service")} yet. Run again for it.`,
  ];
}
