import type { Settings } from "../config/settings.js";
import type { JsonPath } from "../json/value.js";
import { type Finding, fingerprints } from "../specs/common/finding.js";
import type { Spec } from "../specs/spec.js";
import { inspect, specFileIn } from "./inspect.js";
import type { FileReport } from "./report.js";
import type { FileTree } from "./tree.js";

/**
 * The same findings, pointing into another version of the file. The verdict is on the merge result, but GitHub shows
 * the head, where line 33 may be line 30 and the third tool the second.
 */
export async function viewedIn(
  file: FileReport,
  other: Buffer,
  tree: FileTree,
  settings: Settings,
): Promise<FileReport> {
  if (file.format === "config") return configViewedIn(file, other);
  const { report, written } = inspect(specFileIn(tree, file.path), other, settings.policyFor(file.path));
  const twins = new Map(
    [...fingerprints(file.path, report.findings)].map(([twin, fingerprint]) => [fingerprint, twin]),
  );
  const findings = [...fingerprints(file.path, file.findings)].map(([finding, fingerprint]): Finding => {
    const twin = twins.get(fingerprint);
    // With no twin only the merge has the fault, and no edit of the head's lines is known to mend it.
    return { ...finding, path: twin?.path ?? pathIn(written, file, finding.path), range: twin?.range, fix: twin?.fix };
  });
  return { ...file, text: report.text, opening: report.opening, findings };
}

async function configViewedIn(file: FileReport, other: Buffer): Promise<FileReport> {
  const { text, problems, rangeOf } = (await import("../config/parse.js")).parseConfig(other);
  // A syntax error has a place but no path.
  const syntaxError = problems.find(({ path }) => path.length === 0)?.range;
  const findings = file.findings.map((each) => ({ ...each, range: syntaxError ?? rangeOf(each.path, each.onKey) }));
  return { ...file, text: () => text, findings };
}

/** Follows a skill or a tool by its name, since its index may differ. */
function pathIn(spec: Spec | undefined, { overview }: FileReport, path: JsonPath): JsonPath {
  const [section, index, ...rest] = path;
  if (typeof index !== "number" || (section !== "skills" && section !== "tools")) return path;
  const name = overview?.kind === "card" ? overview.skills[index]?.id : overview?.tools[index]?.name;
  const entry =
    spec?.kind === "card" ? spec.skills.find(({ id }) => id === name) : spec?.tools.find((tool) => tool.name === name);
  return entry ? [...entry.path, ...rest] : [section];
}
