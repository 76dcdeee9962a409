import type { Settings } from "../config/settings.js";
import { readDocument } from "../json/document.js";
import { asObject } from "../json/value.js";
import { toFindings } from "../specs/common/judge.js";
import { kindByContent, readSpec } from "../specs/recognise.js";
import { uncoveredSpec } from "../specs/repository/rules/uncovered-spec.js";
import { isForeign, isInTestFolder, isJsonFile } from "./names.js";
import type { FileReport } from "./report.js";
import type { FileTree } from "./tree.js";

/** Those of the changed files that look like specs although nothing selects them. */
export async function findUncovered(
  tree: FileTree,
  changed: readonly string[],
  settings: Settings,
): Promise<FileReport[]> {
  const paths = changed.filter(
    (path) => isJsonFile(path) && !isForeign(path) && !isInTestFolder(path) && !settings.isIgnored(path),
  );
  const read = await tree.open(paths);
  return paths.flatMap((path): FileReport[] => {
    const content = read(path);
    const mayBeSpec =
      typeof content !== "string" && (content.includes('"skills"') || content.includes('"inputSchema"'));
    const { value: json = null } = mayBeSpec ? readDocument(content) : {};
    const kind = kindByContent(json);
    const spec = kind === "tools" || (kind && "skills" in asObject(json)) ? readSpec(json, kind) : undefined;
    if (!spec) return [];
    const [noun, name] = spec.kind === "card" ? ["an agent card", "agent-card.json"] : ["a tool list", "toolspec.json"];
    const problem = {
      path: [],
      message: `This file looks like ${noun}, but no name or glob covers it, so it was not checked.`,
      remedy: `Add it to "files" in specgate.yml${settings.files ? "" : ` or call it ${name}`}. To silence this, add it to "ignore".`,
    };
    const findings = toFindings(uncoveredSpec, [problem], settings.policyFor(path));
    return findings.length > 0 ? [{ path, format: spec.format, text: () => "", findings, changes: [] }] : [];
  });
}
