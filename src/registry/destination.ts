import type { Registration, Withheld } from "../gate/registration.js";
import type { ServiceOutcome } from "../report/registry-outcome.js";

/** A place to register specs. */
export interface Destination {
  /** For a heading. */
  name: string;
  /** Whether it lists its services, which pruning needs. */
  canList: boolean;
  /** The id that a spec has here, as far as that is known without asking. */
  idOf(registration: Registration, repository: string): string | undefined;
  /** Absent without a token. */
  sync?: (run: Run) => Promise<ServiceOutcome[]>;
}

/** All that a run knows about the repository. */
export interface Run {
  registrations: readonly Registration[];
  withheld: readonly Withheld[];
  source: { repository: string; commit: string };
  /** Whether git tracks the file in this checkout. */
  isTracked(path: string): boolean;
  /** Whether the default branch's tree has the path. Absent unless the run is at its tip: then it deletes nothing. */
  isInTree?: (path: string) => boolean;
  /** Whether the branch's tip is still the one that the run saw. Absent when the run does not go by the tip. */
  isTipUnmoved?: () => Promise<boolean>;
  prune: boolean;
  adopt: boolean;
  dryRun: boolean;
  /** Called as each write succeeds or fails. */
  onProgress?: (service: ServiceOutcome) => void;
}

export function skipped({ path, reason }: Withheld, id?: string): ServiceOutcome {
  return { path, id, action: "skipped", status: "done", reason };
}
