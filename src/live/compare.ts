import type { OutsideCheck } from "../gate/examine.js";
import { readDocument } from "../json/document.js";
import { toPointer } from "../json/pointer.js";
import { asObject, type JsonValue } from "../json/value.js";
import { compareSpecs } from "../specs/changes/compare.js";
import { asWritten } from "../specs/check.js";
import type { Finding } from "../specs/common/finding.js";
import { toFindings } from "../specs/common/judge.js";
import { buildPayload } from "../specs/common/payload.js";
import type { Problem } from "../specs/common/rule.js";
import type { Subject } from "../specs/common/subject.js";
import { UserError } from "../specs/common/user-error.js";
import { hideValues } from "../specs/common/values.js";
import { quote } from "../specs/common/words.js";
import { kindByContent, readSpec } from "../specs/recognise.js";
import { howServed } from "../specs/repository/rules/how-served.js";
import { liveDrift } from "../specs/repository/rules/live-drift.js";
import { liveUnreachable } from "../specs/repository/rules/live-unreachable.js";
import type { Spec } from "../specs/spec.js";
import { firstDifference } from "./drift.js";
import type { PullOptions } from "./remote.js";

/** What a server gave, and how well it served it. */
export interface Served {
  spec: Spec;
  remarks: Problem[];
}

export async function readServer(kind: Spec["kind"], url: string, access: PullOptions = {}): Promise<Served> {
  if (kind === "tools") return servedTools(await (await import("./pull-tools.js")).pullTools({ url }, access));
  const { bytes, remarks, url: shownUrl } = await (await import("./pull-card.js")).pullCard(url, access);
  const { value, flaws } = readDocument(Buffer.from(bytes));
  const spec = value === undefined || flaws.length > 0 || !mayBeCard(value) ? undefined : readSpec(value, "card");
  if (spec?.kind !== "card") {
    throw new UserError(`What ${shownUrl} serves is not ${flaws.length > 0 ? "valid JSON" : "an agent card"}.`);
  }
  return { spec, remarks: remarks.map((remark) => ({ path: [], ...remark })) };
}

/** A faulty card is still pulled. A gateway's `{"error": "…"}` with status 200 must not replace the file. */
function mayBeCard(value: JsonValue): boolean {
  return kindByContent(value) === "card" || ["skills", "capabilities"].some((key) => key in asObject(value));
}

export function servedTools({ tools }: { tools: JsonValue[] }): Served {
  // Read as a file is, so that a server is held to the same limits.
  const { value } = readDocument(Buffer.from(JSON.stringify({ tools })));
  const spec = value === undefined ? undefined : readSpec(value, "tools");
  if (!spec) throw new UserError("The server's tools are past specgate's limits on size or nesting.");
  return { spec, remarks: [] };
}

/** For the action: an unreachable server is a finding on its file, so that the other files are still judged. */
export function againstServer(url: string): OutsideCheck {
  return async (subject) => {
    try {
      return driftFindings(subject, await readServer(subject.spec.kind, url));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const message = `The file could not be compared with its server. ${hideValues(error.message, subject.policy.vars)}`;
      return toFindings(
        liveUnreachable,
        [{ path: [], message, remedy: 'Check the server, and its URL in "live".' }],
        subject.policy,
      );
    }
  };
}

export function driftFindings({ spec, policy, filled }: Subject, served: Served): Finding[] {
  const drift = asWritten(toFindings(liveDrift, differences(spec, served.spec), policy, spec), filled, policy);
  return [...drift, ...toFindings(howServed, served.remarks, policy)].map((finding) => ({
    ...finding,
    message: hideValues(finding.message, policy.vars),
  }));
}

/** The comparison words what matters to callers. What it passes over, such as a vendor's key, is still drift. */
export function differences(file: Spec, served: Spec): Problem[] {
  const content = (spec: Spec): JsonValue => JSON.parse(buildPayload(spec, false).text);
  const path = firstDifference(content(file), content(served));
  if (!path) return [];
  const remedy = 'Update the file with "specgate pull", or deploy what it describes.';
  const changes = compareSpecs(file, served);
  if (changes.length === 0)
    return [{ path, message: `The server differs from this file at ${quote(toPointer(path))}.`, remedy }];
  const entries =
    file.kind === "card"
      ? file.skills.map(({ id, path }) => [id, path] as const)
      : file.tools.map(({ name, path }) => [name, path] as const);
  const paths = new Map(entries);
  // A change's own path leads through the server's version, where tools may stand in another order.
  return changes.map(({ message, subject, path: servedPath }) => ({
    path: subject ? (paths.get(subject.name) ?? []) : servedPath,
    about: [message],
    message: `The server differs from this file. ${message}`,
    remedy,
  }));
}
