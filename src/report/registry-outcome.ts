/**
 * - `send`: a create or an update. A destination without a list, or a plan without a token, cannot tell which.
 * - `conflict`: the spec cannot be registered until someone acts.
 * - `orphan`: a service of this repository that no spec of this run accounts for. It is left as it is.
 * - `skipped`: the spec was withheld from this run. Its service, if it has one, is left as it is.
 */
export type ServiceAction = "create" | "update" | "send" | "unchanged" | "delete" | "conflict" | "orphan" | "skipped";

/** What a run did, or would do, about one service. */
export interface ServiceOutcome {
  /** The spec's file. For a deletion or an orphan, the file that the service was registered from. */
  path: string;
  /** Absent when the spec has no service, or when only the registry's list could tell. */
  id?: string;
  action: ServiceAction;
  /** `planned` is a write that a dry run left unmade. A conflict is always `failed`. A row with no write is `done`. */
  status: "planned" | "done" | "failed";
  /** Whole sentences on one line, with the way out. Plain text: a Markdown report must escape it. */
  reason?: string;
  /** The agent or MCP server that Agent Registry derives from the service. IAM bindings name it. */
  registryResource?: string;
}

export interface RegistryOutcome {
  /** For a heading: "Agent Registry (my-project, global)", or the URL of a plain endpoint. */
  destination: string;
  dryRun: boolean;
  /** Sorted by path. */
  services: ServiceOutcome[];
  /** Sentences about the run as a whole, such as why nothing was pruned. Plain text. */
  notes: string[];
}

/** Whether a spec that was handed over did not reach the registry, or, in a dry run, would not. */
export function hasFailures(outcome: RegistryOutcome): boolean {
  return outcome.services.some((service) => service.status === "failed");
}
