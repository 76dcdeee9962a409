import type { Settings } from "../config/settings.js";
import type { Change } from "../specs/changes/change.js";
import { judge, toFindings } from "../specs/common/judge.js";
import { quote } from "../specs/common/words.js";
import { breakingChange } from "../specs/repository/rules/breaking-change.js";
import { changedServiceId } from "../specs/repository/rules/changed-service-id.js";
import { type FileReport, isRemoved } from "./report.js";

/** A server's address and a service's id stand in the config, so no comparison of the specs shows that they changed. */
export function reportServiceChanges(files: readonly FileReport[], before: Settings, after: Settings): void {
  for (const file of files) {
    if (file.change?.status === "added" || isRemoved(file)) continue;
    const old = before.policyFor(file.change?.previousPath ?? file.path);
    const policy = after.policyFor(file.path);
    if (file.format === "mcp" && old.url && policy.url && old.url !== policy.url) {
      const message = `The server moved from ${quote(old.url)} to ${quote(policy.url)}.`;
      const change: Change = { impact: "breaking", notable: true, message, path: [] };
      file.changes.unshift(change);
      file.findings.push(...judge([breakingChange], { changes: [change] }, { policy }));
    }
    if (
      old.isForGoogle &&
      policy.isForGoogle &&
      policy.id &&
      old.id !== policy.id &&
      (old.url || file.format !== "mcp")
    ) {
      const problem = {
        path: [],
        message: `The config's "id" for this file is now ${quote(policy.id)}. If it is registered under ${old.id ? quote(old.id) : "another id"}, the merge cannot rename it.`,
        remedy: 'Keep the id that it has. To replace the service and its IAM bindings, merge with "prune" on.',
      };
      file.findings.push(...toFindings(changedServiceId, [problem], policy));
    }
  }
}
