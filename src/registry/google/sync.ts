import type { ServiceOutcome } from "../../report/registry-outcome.js";
import { UserError } from "../../specs/common/user-error.js";
import type { Clock } from "../client.js";
import type { Run } from "../destination.js";
import type { ServicesApi } from "./api.js";
import { type Applied, apply } from "./apply.js";
import { plan } from "./plan.js";
import type { ListedService } from "./service.js";

/** A killed run's operations go on without it, and the list shows them only when they end. */
const REPLAN_WAITS_MS = [2000, 5000];
const RESOURCE_WAITS_MS = [250, 750, 2000, 4000];

/** Lists, plans and applies, and does so again when a write shows that the list was out of date. */
export async function sync(api: ServicesApi, clock: Clock, run: Run): Promise<ServiceOutcome[]> {
  let services: ListedService[] | undefined = await api.list();
  if (run.dryRun) {
    const { settled, steps } = plan(services, run);
    return [...settled, ...steps.filter(({ parks }) => !parks).map(({ write }) => write.outcome)];
  }

  let rows: ServiceOutcome[] = [];
  for (let round = 0; services; round++) {
    const wait = REPLAN_WAITS_MS[round];
    const mayRetry = ({ stale }: Applied): boolean => stale && wait !== undefined;
    const { settled, steps } = plan(services, run);
    const results = await apply(api, steps, (result) => mayRetry(result) || run.onProgress?.(result.outcome));
    rows = merge(rows, [...settled, ...results.map(({ outcome }) => outcome)]);
    services = wait && results.some(mayRetry) ? await listAfter(wait, api, clock) : undefined;
    // The other writer may be a newer commit's run, whose work a second plan would undo. Asked after the list, so
    // that the answer covers all that the list shows.
    if (services && (await run.isTipUnmoved?.().catch(() => false)) === false) break;
  }
  return withResources(rows, api, clock);
}

/** What an earlier round wrote, a later one sees as unchanged, or not at all. */
function merge(earlier: ServiceOutcome[], later: ServiceOutcome[]): ServiceOutcome[] {
  const done = earlier.filter(({ status }) => status === "done");
  const written = new Map(done.filter(isWritten).map((row) => [row.id, row]));
  return [
    ...done.filter(({ action }) => action === "delete"),
    ...later.map((row) => (row.action === "unchanged" && written.get(row.id)) || row),
  ];
}

/** `registryResource` can appear a little after the operation ends. One list serves all that are missing. */
async function withResources(rows: ServiceOutcome[], api: ServicesApi, clock: Clock): Promise<ServiceOutcome[]> {
  let filled = rows;
  for (const wait of RESOURCE_WAITS_MS) {
    const services = filled.some(lacksResource) && (await listAfter(wait, api, clock));
    if (!services) break;
    const resources = new Map<string | undefined, string | undefined>(
      services.map(({ id, registryResource }) => [id, registryResource]),
    );
    filled = filled.map((row) => (lacksResource(row) ? { ...row, registryResource: resources.get(row.id) } : row));
  }
  return filled;
}

function isWritten({ action, status }: ServiceOutcome): boolean {
  return status === "done" && (action === "create" || action === "update");
}

function lacksResource(row: ServiceOutcome): boolean {
  return isWritten(row) && !row.registryResource;
}

/** Once something is written, a list that fails must not cost the account of it. */
async function listAfter(wait: number, api: ServicesApi, clock: Clock): Promise<ListedService[] | undefined> {
  await clock.sleep(wait);
  return api.list().catch((error) => (error instanceof UserError ? undefined : Promise.reject(error)));
}
