import { isDeepStrictEqual } from "node:util";
import type { Config } from "../config/config.js";
import type { JsonPath } from "../json/value.js";
import { type Finding, fingerprints } from "../specs/common/finding.js";
import type { Problem } from "../specs/common/rule.js";
import { quote } from "../specs/common/words.js";
import { type FileReport, hasErrors, isRemoved } from "./report.js";

/** The specs as one version of the config judges them. */
export interface Judged {
  config: Config;
  files: readonly FileReport[];
}

/** Each spec and each blocking finding that the base's config sees and the proposed one does not. */
export function hiddenBy(before: Judged, after: Judged, warningsBlock = false): Problem[] {
  const changed = (keys: (keyof Config)[]): JsonPath =>
    keys.filter((key) => !isDeepStrictEqual(before.config[key], after.config[key])).slice(0, 1);
  const stillSeen = new Map(after.files.map((file) => [file.path, file]));
  return before.files.flatMap((file): Problem[] => {
    const now = stillSeen.get(file.path);
    if (!now && isRemoved(file) && !hasErrors(file)) return [];
    const remedy = "Make sure that this is meant.";
    if (!now) {
      const message = `With this change to the config, ${quote(file.path)} is no longer checked${hasErrors(file) ? ", and it has errors" : ""}.`;
      return [{ path: changed(["ignore", "files"]), about: [file.path], message, remedy }];
    }
    return blockingOnlyIn(file, now, warningsBlock).map(([{ rule, severity, message }, fingerprint]) => ({
      path: after.config.rules?.[rule]
        ? ["rules", rule]
        : changed(["specs", "profile", "max-bytes", "clients", "jwks", "rules"]),
      about: [fingerprint],
      message: `With this change to the config, ${severity === "error" ? "an error" : "a warning"} in ${quote(file.path)} no longer blocks (${rule}): ${message}`,
      remedy,
    }));
  });
}

/** The findings, each with its fingerprint, that block in one report of a file and not in another. */
export function blockingOnlyIn(file: FileReport, other: FileReport, warningsBlock = false): [Finding, string][] {
  const blocking = ({ path, findings }: FileReport): [Finding, string][] =>
    [...fingerprints(path, findings)].filter(
      ([{ severity }]) => severity === "error" || (warningsBlock && severity === "warning"),
    );
  const inOther = new Set(blocking(other).map(([, fingerprint]) => fingerprint));
  return blocking(file).filter(([, fingerprint]) => !inOther.has(fingerprint));
}
