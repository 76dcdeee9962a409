import type { CheckResult } from "../gate/check.js";
import type { Examination } from "../gate/examine.js";
import { pathsOfCommit } from "../gate/git-history.js";
import { hasErrors } from "../gate/report.js";
import { readBranchTip } from "../github/commits.js";
import type { Destination } from "../registry/destination.js";
import { openDestination } from "../registry/open.js";
import { assertSupports } from "../registry/reconcile.js";
import { type RegisterRequest, registerSpecs } from "../registry/register.js";
import { hasFailures, type RegistryOutcome } from "../report/registry-outcome.js";
import { serviceLine } from "../report/registry-text.js";
import { UserError } from "../specs/common/user-error.js";
import { count, listOf, quote } from "../specs/common/words.js";
import type { Inputs } from "./inputs.js";
import type { Intent } from "./intent.js";
import type { Job } from "./job.js";
import type { Judged } from "./judged.js";
import { log, notify } from "./log.js";
import { newerAtTip } from "./tip.js";

export interface RegistrationResult {
  outcome?: RegistryOutcome;
  /** Why the run fails, whatever `fail-on` says. */
  failure?: string;
  /** For the summary. */
  note?: string;
}

/** Where the checkout stands towards the default branch. */
type Standing = Pick<RegisterRequest, "isInTree" | "isTipUnmoved" | "holdBack">;

/** Sends nothing, so a pull request finds a wrong input without a token. */
export function destinationOf({ registry, prune }: Inputs): Destination {
  const destination = openDestination(registry ?? {});
  assertSupports(destination, { prune });
  return destination;
}

export async function register(
  job: Job,
  intent: Intent,
  judged: Judged,
  result: CheckResult,
): Promise<RegistrationResult> {
  const { examination, report } = result;
  const { inputs, event, workspace, head } = job;
  const { isProposal } = event;
  if (intent.action === "none") log(`Nothing is registered: ${intent.reason}.`);
  if (intent.action === "none" || !examination || (isProposal && report.files.length === 0)) return {};
  try {
    const standing = isProposal
      ? await standingOfProposal(job, judged)
      : await standingOfRun(job, judged, examination, result.configPaths);
    const outcome = await registerSpecs(destinationOf(inputs), {
      ...standing,
      workspace,
      examination,
      vars: inputs.vars,
      source: { repository: event.repository, commit: head.sha },
      prune: inputs.prune,
      adopt: inputs.adopt,
      dryRun: intent.action === "plan",
      log,
    });
    return isProposal ? forProposal(outcome, result, inputs) : { outcome, failure: failureOf(outcome, examination) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    // A pull request is judged on its files, and the registry's trouble is not its author's.
    if (isProposal) return { note: `The registration plan could not be made. ${error.message}` };
    return { failure: `Nothing was registered. ${error.message}` };
  }
}

/** A plan looks ahead: the judged tree is what the default branch will be. */
async function standingOfProposal({ event, workspace, head }: Job, { tree }: Judged): Promise<Standing> {
  if (event.branch !== event.defaultBranch) return {};
  const paths = tree === workspace ? await pathsOfCommit(workspace.root, head.sha) : undefined;
  return { isInTree: (path) => paths?.has(path) ?? tree.kindOf(path) === "file" };
}

async function standingOfRun(
  job: Job,
  { tree }: Judged,
  { services }: Examination,
  configPaths: string[],
): Promise<Standing> {
  const { inputs, event, workspace, head } = job;
  if (tree !== workspace) {
    throw new UserError('"scope: changed" checked the pushed commit, but another one is checked out. Remove "scope".');
  }
  const needsTip = inputs.register === "auto" || inputs.prune;
  const branch = event.defaultBranch;
  if (!needsTip || !branch) return {};
  const tip = await readBranchTip(job.github(), branch);
  const isTipUnmoved = async (): Promise<boolean> => tip === (await readBranchTip(job.github(), branch));
  if (tip === head.sha) {
    const paths = await pathsOfCommit(workspace.root, tip);
    return { isInTree: (path) => paths.has(path), isTipUnmoved };
  }
  if (inputs.register !== "auto") return {};
  const specPaths = services.map(({ report }) => report.path);
  const holdBack = await newerAtTip(job, tip, specPaths, configPaths);
  const held = specPaths.filter(holdBack);
  if (held.length > 0)
    notify(
      `This run is behind the branch's tip, so it does not register ${listOf(held.map(quote))}. If no newer run follows, start one.`,
      "warning",
    );
  return { holdBack, isTipUnmoved };
}

/** Only what concerns this pull request's own specs can fail it, or is worth a row when the registry was not read. */
function forProposal(outcome: RegistryOutcome, { report }: CheckResult, { failOn }: Inputs): RegistrationResult {
  const own = new Set(report.files.map(({ path }) => path));
  const services = outcome.services.filter(
    ({ path, action }) => own.has(path) || (action !== "send" && action !== "skipped"),
  );
  const conflicts = services.filter(({ path, status }) => status === "failed" && own.has(path));
  const warning =
    conflicts.length > 0 ? `The merge would not register ${count(conflicts.length, "spec")}. See the plan.` : undefined;
  return { outcome: { ...outcome, services }, [failOn === "never" ? "note" : "failure"]: warning };
}

function failureOf(outcome: RegistryOutcome, { files, unregistered }: Examination): string | undefined {
  const exempt = new Set(unregistered.map(({ report }) => report));
  const refused = outcome.dryRun ? 0 : files.filter((file) => hasErrors(file) && !exempt.has(file)).length;
  if (!hasFailures(outcome) && refused === 0) return undefined;
  const failed = outcome.services.filter(({ status }) => status === "failed");
  const [first] = failed;
  return `${count(refused + failed.length, "spec")} ${outcome.dryRun ? "would not" : "did not"} reach the registry.${first ? ` ${serviceLine(first)}` : ""}`;
}
