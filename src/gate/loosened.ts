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

/** Each spec and each error that the base's config sees and the proposed one does not. */
export function hiddenBy(before: Judged, after: Judged): Problem[] {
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
    const stillErrors = errorsOf(now);
    return [...errorsOf(file)]
      .filter(([fingerprint]) => !stillErrors.has(fingerprint))
      .map(([fingerprint, { rule, message }]) => ({
        path: after.config.rules?.[rule]
          ? ["rules", rule]
          : changed(["specs", "profile", "max-bytes", "clients", "jwks", "rules"]),
        about: [fingerprint],
        message: `With this change to the config, an error in ${quote(file.path)} no longer blocks (${rule}): ${message}`,
        remedy,
      }));
  });
}

function errorsOf({ path, findings }: FileReport): Map<string, Finding> {
  const errors = findings.filter(({ severity }) => severity === "error");
  return new Map([...fingerprints(path, errors)].map(([finding, fingerprint]) => [fingerprint, finding]));
}
