import { readDocument } from "../json/document.js";
import type { Finding } from "../specs/common/finding.js";
import type { Subject } from "../specs/common/subject.js";
import { isErc8004, kindByContent, looksLikeSpec } from "../specs/recognise.js";
import type { Candidate, Discovery } from "./discover.js";
import type { History } from "./history.js";
import { inspect, specFileIn, textFrom } from "./inspect.js";
import type { FileReport, Skipped } from "./report.js";
import { findCollisions, type Service, serviceOf } from "./services.js";
import type { Setup } from "./setup.js";
import { signatureFindings } from "./signatures.js";
import type { Baseline, Content, FileTree } from "./tree.js";

/** Compares a spec with something outside the repository, such as its running server. */
export type OutsideCheck = (subject: Subject) => Promise<Finding[]>;

export interface Examination {
  /** Every spec, whether or not it changed: a changed one can collide with any of them. */
  files: FileReport[];
  skipped: Skipped[];
  /** Those that parse and are not set aside by "register: false". */
  services: Service[];
  unregistered: Service[];
}

interface Sources {
  tree: FileTree;
  baseline?: Baseline;
  outsideChecks?: ReadonlyMap<string, OutsideCheck>;
}

/** Checks every candidate under one config. */
export async function examine(sources: Sources, discovery: Discovery, { settings, keys }: Setup): Promise<Examination> {
  const { tree, baseline, outsideChecks } = sources;
  const { candidates } = discovery;
  const read = await tree.open(candidates.filter(({ skipReason }) => !skipReason).map(({ path }) => path));
  const history =
    baseline && (await (await import("./history.js")).readHistory(baseline, discovery, { tree, read, settings }));
  const found: Examination = { files: [], skipped: [], services: [], unregistered: [] };
  const outside: (() => Promise<unknown>)[] = [];

  for (const candidate of candidates) {
    const { path } = candidate;
    if (baseline?.changes.get(path)?.status === "removed" && !tree.kindOf(path)) continue;
    const content = candidate.skipReason ? "missing" : read(path);
    const isAbsent = content === "missing" && !baseline?.changes.has(path) && !tree.kindOf(path);
    const reason = candidate.skipReason ?? reasonToSkip(candidate, content, isAbsent, history);
    if (reason) {
      found.skipped.push({ path, reason });
      continue;
    }
    const policy = settings.policyFor(path);
    const { report, written, subject } = inspect(specFileIn(tree, path), content, policy, textFrom(read, path));
    history?.compare(report, written, policy, keys !== undefined);
    if (keys) report.findings.push(...(await signatureFindings(report, written, keys, policy)));
    const outsideCheck = outsideChecks?.get(path);
    if (subject && outsideCheck) outside.push(async () => report.findings.push(...(await outsideCheck(subject))));
    const service = subject && serviceOf(report, subject);
    if (service) found[settings.isRegistered(path) ? "services" : "unregistered"].push(service);
    found.files.push(report);
  }
  await Promise.all(outside.map((start) => start()));
  findCollisions(found.services);
  found.files.push(...(history?.removed() ?? []));
  return found;
}

function reasonToSkip(
  candidate: Candidate,
  content: Content,
  isAbsent: boolean,
  history?: History,
): string | undefined {
  const { path, chosenBy, namedAs } = candidate;
  if (isAbsent) return "Git tracks it, but it is not in the working tree.";
  if (content === "too-large" && chosenBy === "content" && !history?.wasSpec(path)) {
    return "It is too large to read, and its name is not only a spec's.";
  }
  if (chosenBy === "user" || typeof content === "string") return undefined;
  if (chosenBy === "name" && !content.includes("8004")) return undefined;
  const document = readDocument(content);
  if (chosenBy === "name") {
    const isOther = isErc8004(document) && kindByContent(document.value ?? null) !== "card" && !history?.wasSpec(path);
    return isOther ? "It is an ERC-8004 registration, not an A2A card." : undefined;
  }
  if (looksLikeSpec(document) || history?.wasSpec(path)) return undefined;
  return `Its content is not that of ${namedAs === "card" ? "an A2A card" : "an MCP tool list"}.`;
}
