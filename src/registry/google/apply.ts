import pMap from "p-map";
import type { ServiceOutcome } from "../../report/registry-outcome.js";
import { UserError } from "../../specs/common/user-error.js";
import { quote } from "../../specs/common/words.js";
import { WRITES_AT_ONCE } from "../client.js";
import type { ServicesApi } from "./api.js";
import { StaleListError } from "./errors.js";
import { type ListedService, parked } from "./service.js";
import type { Step, Write } from "./steps.js";

export interface Applied {
  outcome: ServiceOutcome;
  /** The write failed because the registry changed after it was listed. A new plan may succeed. */
  stale: boolean;
}

/** Runs the steps a few at a time. One that fails stops only those that wait for it. */
export async function apply(
  api: ServicesApi,
  steps: readonly Step[],
  onResult: (result: Applied) => void,
): Promise<Applied[]> {
  const started = new Map<Step, Promise<Applied>>();

  async function perform({ write, parks, after }: Step): Promise<Applied> {
    const earlier = await Promise.all(after.map((step) => started.get(step)));
    const failedAt = earlier.findIndex((result) => result?.outcome.status !== "done");
    const obstacle = after[failedAt]?.write;
    if (obstacle === write) return earlier[failedAt] as Applied;
    const result = obstacle ? notTried(write, obstacle) : await attempt(write, () => send(api, write, parks));
    const wasParked = after[0]?.write === write;
    return wasParked && result.outcome.status === "failed" ? unpark(api, write, result) : result;
  }

  async function start(step: Step): Promise<Applied[]> {
    const pending = perform(step);
    started.set(step, pending);
    const result = await pending;
    if (step.parks) return [];
    onResult(result);
    return [result];
  }

  // Deletions that wait for nothing finish first, for the quota that they free.
  const isEarly = ({ write }: Step): boolean => !write.body && !write.replacement;
  const results: Applied[][] = [];
  for (const phase of [steps.filter(isEarly), steps.filter((step) => !isEarly(step))]) {
    results.push(...(await pMap(phase, start, { concurrency: WRITES_AT_ONCE })));
  }
  return results.flat();
}

/** A parked service keeps a mark, so the next run finds it by its path if this one is killed. */
function send(api: ServicesApi, { id, body, existing }: Write, parks: boolean): Promise<ListedService | undefined> {
  if (parks && existing) return api.update(existing, parked(body ?? existing.body, id));
  if (!body) return api.delete(id);
  return existing ? api.update(existing, body) : api.create(id, body);
}

async function attempt({ outcome }: Write, request: () => Promise<ListedService | undefined>): Promise<Applied> {
  try {
    const registryResource = (await request())?.registryResource ?? outcome.registryResource;
    return { outcome: { ...outcome, status: "done", registryResource }, stale: false };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { outcome: { ...outcome, status: "failed", reason: error.message }, stale: error instanceof StaleListError };
  }
}

function notTried({ outcome, replacement }: Write, obstacle: Write): Applied {
  const duty = obstacle === replacement ? "take its place" : "make way";
  const reason = `Service ${quote(obstacle.id)} had to ${duty} first, and that failed. Mend that, then run again.`;
  return { outcome: { ...outcome, status: "failed", reason }, stale: false };
}

/** A swap or a replacement that failed must not leave a working agent listed at a stand-in URL. */
async function unpark(api: ServicesApi, write: Write, failure: Applied): Promise<Applied> {
  const restored = await attempt(write, () => send(api, { ...write, body: write.existing?.body }, false));
  if (restored.outcome.status === "done") return failure;
  const reason = `It gave up its URL, and has a stand-in until a run succeeds. ${failure.outcome.reason}`;
  return { ...failure, outcome: { ...failure.outcome, reason } };
}
