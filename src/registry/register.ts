import type { Examination } from "../gate/examine.js";
import { type HoldBack, toShipment } from "../gate/registration.js";
import type { Workspace } from "../gate/workspace.js";
import type { RegistryOutcome, ServiceOutcome } from "../report/registry-outcome.js";
import { closingLines, serviceLine } from "../report/registry-text.js";
import { hideValues } from "../specs/common/values.js";
import type { Destination, Run } from "./destination.js";
import { reconcile } from "./reconcile.js";

export interface RegisterRequest
  extends Pick<Run, "source" | "isInTree" | "isTipUnmoved" | "prune" | "adopt" | "dryRun"> {
  workspace: Workspace;
  examination: Examination;
  vars: ReadonlyMap<string, string>;
  holdBack?: HoldBack;
  log(line: string): void;
}

/** Registers what the gate examined, for the action and the CLI alike. Each write is logged as it ends, then the rest. */
export async function registerSpecs(destination: Destination, request: RegisterRequest): Promise<RegistryOutcome> {
  const { workspace, examination, vars, holdBack, log, ...run } = request;
  const trackingOf = await workspace.tracking(examination.files.map(({ path }) => path));
  const shown = (row: ServiceOutcome): ServiceOutcome => ({
    ...row,
    reason: row.reason && hideValues(row.reason, vars),
  });
  const logged = new Set<string>();
  const result = await reconcile(destination, {
    ...run,
    ...toShipment(examination, holdBack),
    isTracked: (path) => trackingOf(path) !== "untracked",
    onProgress(row) {
      const line = serviceLine(shown(row));
      logged.add(line);
      log(line);
    },
  });
  const outcome = { ...result, services: result.services.map(shown) };
  for (const line of closingLines(outcome, logged)) log(line);
  return outcome;
}
