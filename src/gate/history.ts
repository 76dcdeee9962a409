import type { Settings } from "../config/settings.js";
import { readDocument } from "../json/document.js";
import { compareSpecs } from "../specs/changes/compare.js";
import type { Finding } from "../specs/common/finding.js";
import { judge, toFindings } from "../specs/common/judge.js";
import type { Policy } from "../specs/common/policy.js";
import { UserError } from "../specs/common/user-error.js";
import { looksLikeSpec, readSpec } from "../specs/recognise.js";
import { breakingChange } from "../specs/repository/rules/breaking-change.js";
import { staleSignature } from "../specs/repository/rules/stale-signature.js";
import { versionStep } from "../specs/repository/rules/version-step.js";
import type { Spec } from "../specs/spec.js";
import type { Candidate, Discovery } from "./discover.js";
import { findSuccessors } from "./moves.js";
import type { FileReport } from "./report.js";
import type { Baseline, Content, FileChange, FileTree, Reader } from "./tree.js";

const BASE_MISSING = "Its base version is missing.";
const BASE_UNREADABLE = "Its base version cannot be read as a spec.";

/** What the base knows of the specs. */
export interface History {
  /** Whether the file was a spec in the base, or may have been: breaking a file must not hide it. */
  wasSpec(path: string): boolean;
  /** Adds to a file's report how it differs from its base, and what that earns. */
  compare(report: FileReport, after: Spec | undefined, policy: Policy, isVerified: boolean): void;
  /** The specs that are gone, each with what callers lose. */
  removed(): FileReport[];
}

/** A link changes when the file that it leads to does. */
type SpecChange = FileChange & { target?: string };

/** The base's files, or why they could not be had. */
interface Base {
  read: Reader;
  failure?: string;
}

interface Head {
  tree: FileTree;
  read: Reader;
  settings: Settings;
}

export async function readHistory(
  baseline: Baseline,
  discovery: Discovery,
  { tree, read, settings }: Head,
): Promise<History> {
  const present = discovery.candidates.filter(({ skipReason }) => !skipReason);
  const changes = changesTo(present, baseline, tree);
  const gone = goneCandidates(changes, baseline, discovery);
  const wanted = [...changes.values()].filter(({ status }) => status !== "added").map(basePath);
  const base = await openBase(baseline, [...wanted, ...gone.map(({ path }) => path)]);

  const goneSpecs = new Map(specsAmong(gone, base.read));
  const successors = findSuccessors(goneSpecs, {
    current: () => specsAmong(present, read),
    shareServer: (path, other) => settings.policyFor(path).url === settings.policyFor(other).url,
    isAdded: (path) => changes.get(path)?.status === "added",
  });
  for (const [previousPath, { path, isMove }] of successors) {
    if (isMove) changes.set(path, { path, previousPath, status: "renamed" });
  }

  function wasSpec(path: string): boolean {
    const change = changes.get(path);
    if (!change || change.status === "added") return false;
    return base.failure !== undefined || holdsSpec(base.read(basePath(change)));
  }

  function compare(report: FileReport, after: Spec | undefined, policy: Policy, isVerified: boolean): void {
    const change = changes.get(report.path);
    if (!change) return;
    const content = change.status === "added" ? "missing" : base.read(basePath(change));
    const isNew = change.status === "added" || (content === "missing" && !base.failure && !baseline.isComplete);
    const before = specIn(content, after?.kind);
    if (after && (before || isNew)) record(report, before, after, policy, isVerified);
    else if (after) report.notCompared = base.failure ?? (content === "missing" ? BASE_MISSING : BASE_UNREADABLE);
    if (after && base.failure && !isNew) report.findings.push(...uncompared(base.failure, policy));
    const isKnownToDiffer = baseline.changes.has(change.target ?? report.path) || report.changes.length > 0;
    if (isKnownToDiffer) report.change = isNew ? { ...change, status: "added" } : change;
  }

  function removal({ path, chosenBy }: Candidate, policy: Policy): FileReport[] {
    const before = goneSpecs.get(path);
    const successor = successors.get(path);
    if (successor?.isMove || (!before && chosenBy === "content")) return [];
    const change: FileChange = { path, status: "removed" };
    const report: FileReport = {
      path,
      format: before?.format ?? "unknown",
      change,
      text: () => "",
      findings: [],
      changes: [],
    };
    if (before) record(report, before, successor?.spec, policy, true);
    else report.notCompared = base.failure ?? BASE_UNREADABLE;
    if (base.failure) report.findings.push(...uncompared(base.failure, policy));
    return [report];
  }

  return { wasSpec, compare, removed: () => gone.flatMap((each) => removal(each, settings.policyFor(each.path))) };
}

/** When the list of changes is not complete, any spec may have been modified. */
function changesTo(present: Candidate[], baseline: Baseline, tree: FileTree): Map<string, SpecChange> {
  const changes = new Map<string, SpecChange>();
  const paths = new Set(present.map(({ path }) => path));
  for (const path of paths) {
    const change = baseline.changes.get(path);
    const target = change ? path : (tree.realPathOf?.(path) ?? path);
    const behindLink = paths.has(target) ? undefined : baseline.changes.get(target);
    if (change && change.status !== "removed") changes.set(path, change);
    else if (behindLink?.status === "modified") changes.set(path, { path, target, status: "modified" });
    else if (!change && !baseline.isComplete) changes.set(path, { path, status: "modified" });
  }
  return changes;
}

/** Where a team has made breaking changes block, an outage must not let one through. */
function uncompared(failure: string, policy: Policy): Finding[] {
  if (policy.severities.get(breakingChange.id) !== "error") return [];
  const message = `Breaking changes are set to block, and the file could not be compared with its base. ${failure}`;
  return toFindings(breakingChange, [{ path: [], message, remedy: "Run the check again." }], policy);
}

/** A spec that is renamed out of sight is as gone as a deleted one. */
function goneCandidates(inSight: Map<string, FileChange>, { changes }: Baseline, { classify }: Discovery): Candidate[] {
  return [...changes.values()]
    .filter(({ path, status }) => status === "removed" || (status === "renamed" && !inSight.has(path)))
    .flatMap((change) => classify(basePath(change)) ?? [])
    .filter(({ skipReason }) => !skipReason);
}

function basePath({ path, previousPath, target }: SpecChange): string {
  return target ?? previousPath ?? path;
}

/** A base that cannot be read costs the comparison, and nothing else. */
async function openBase(baseline: Baseline, paths: string[]): Promise<Base> {
  try {
    return { read: paths.length > 0 ? await baseline.open(paths) : () => "missing" };
  } catch (error) {
    if (error instanceof UserError) return { read: () => "missing", failure: error.message };
    throw error;
  }
}

function specIn(content: Content, hint: Spec["kind"] | undefined): Spec | undefined {
  const json = typeof content === "string" ? undefined : readDocument(content).value;
  return json === undefined ? undefined : readSpec(json, hint);
}

function holdsSpec(content: Content): boolean {
  return typeof content !== "string" && looksLikeSpec(readDocument(content));
}

function specsAmong(candidates: Candidate[], read: Reader): [string, Spec][] {
  return candidates.flatMap(({ path, chosenBy, namedAs }): [string, Spec][] => {
    const content = read(path);
    const spec = chosenBy !== "content" || holdsSpec(content) ? specIn(content, namedAs) : undefined;
    return spec ? [[path, spec]] : [];
  });
}

function record(
  report: FileReport,
  before: Spec | undefined,
  after: Spec | undefined,
  policy: Policy,
  isVerified: boolean,
): void {
  const changes = compareSpecs(before, after);
  const rules = isVerified ? [breakingChange, versionStep] : [breakingChange, versionStep, staleSignature];
  report.changes = changes;
  report.findings.push(...judge(rules, { before, after, changes }, { policy, spec: after }));
}
