import { readDocument } from "../json/document.js";
import { compareSpecs } from "../specs/changes/compare.js";
import { judge } from "../specs/common/judge.js";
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
import type { Baseline, Content, FileChange, Reader } from "./tree.js";

/** What the base knows of the specs. */
export interface History {
  /** Whether the file was a spec in the base, or may have been: breaking a file must not hide it. */
  wasSpec(path: string): boolean;
  /** Adds to a file's report how it differs from its base, and what that earns. */
  compare(report: FileReport, after: Spec | undefined, policy: Policy, isVerified: boolean): void;
  /** The specs that are gone, each with what callers lose. */
  removed(policyFor: (path: string) => Policy): FileReport[];
}

export async function readHistory(baseline: Baseline, discovery: Discovery, current: Reader): Promise<History> {
  const candidates = discovery.candidates.filter(({ skipReason }) => !skipReason);
  const present = new Map(candidates.map((candidate) => [candidate.path, candidate]));
  const changes = new Map<string, FileChange>();
  for (const { path } of candidates) {
    const change =
      baseline.changes.get(path) ?? (baseline.isComplete ? undefined : { path, status: "modified" as const });
    if (change && change.status !== "removed") changes.set(path, change);
  }
  // A spec that is renamed out of sight is as gone as a deleted one.
  const gone = [...baseline.changes.values()].flatMap(({ path, previousPath, status }) => {
    const left = status === "removed" ? path : status === "renamed" && !present.has(path) ? previousPath : undefined;
    const candidate = left === undefined ? undefined : discovery.classify(left);
    return candidate && !candidate.skipReason ? [candidate] : [];
  });

  const wanted = [...changes.values()].filter(({ status }) => status !== "added").map(basePath);
  const { read, failure } = await openBase(baseline, [...wanted, ...gone.map(({ path }) => path)]);
  const goneSpecs = new Map(gone.flatMap((candidate) => specEntry(candidate, read(candidate.path))));
  const successors = findSuccessors(goneSpecs, {
    current: () => candidates.flatMap((candidate) => specEntry(candidate, current(candidate.path))),
    isAdded: (path) => changes.get(path)?.status === "added",
  });
  for (const [previousPath, { path, isMove }] of successors) {
    if (isMove) changes.set(path, { path, previousPath, status: "renamed" });
  }

  return {
    wasSpec(path) {
      const change = changes.get(path);
      if (!change || change.status === "added") return false;
      const content = read(basePath(change));
      return failure !== undefined || (typeof content !== "string" && looksLikeSpec(readDocument(content)));
    },
    compare(report, after, policy, isVerified) {
      const change = changes.get(report.path);
      if (!change) return;
      const content = change.status === "added" ? "missing" : read(basePath(change));
      const isNew = content === "missing" && (change.status === "added" || (!failure && !baseline.isComplete));
      const before = specIn(content, after?.kind);
      if (after && (before || isNew)) record(report, before, after, policy, isVerified);
      else if (after)
        report.notCompared =
          failure ?? `Its base version ${content === "missing" ? "is missing" : "cannot be read as a spec"}.`;
      const isGuess = !baseline.changes.has(report.path);
      if (!isGuess || report.changes.length > 0) report.change = isNew ? { ...change, status: "added" } : change;
    },
    removed(policyFor) {
      return gone.flatMap(({ path, chosenBy }) => {
        const before = goneSpecs.get(path);
        const successor = successors.get(path);
        if (successor?.isMove || (!before && chosenBy === "content")) return [];
        const change: FileChange = { path, status: "removed" };
        const report: FileReport = {
          path,
          format: before?.format ?? "unknown",
          change,
          text: "",
          findings: [],
          changes: [],
        };
        if (before) record(report, before, successor?.spec, policyFor(path), true);
        else report.notCompared = failure ?? "Its base version cannot be read as a spec.";
        return [report];
      });
    },
  };
}

function basePath({ path, previousPath }: FileChange): string {
  return previousPath ?? path;
}

/** A base that cannot be read costs the comparison, and nothing else. */
async function openBase(baseline: Baseline, paths: string[]): Promise<{ read: Reader; failure?: string }> {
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

function specEntry({ path, chosenBy, namedAs }: Candidate, content: Content): [string, Spec][] {
  const isSpec = typeof content !== "string" && (chosenBy !== "content" || looksLikeSpec(readDocument(content)));
  const spec = isSpec ? specIn(content, namedAs) : undefined;
  return spec ? [[path, spec]] : [];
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
