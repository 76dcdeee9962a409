import parse from "semver/functions/parse.js";
import type { Card } from "../a2a/card.js";
import { quote } from "../common/words.js";
import type { Change } from "./change.js";

/** For a card that breaks callers without the step that semver asks for. Other kinds of version promise nothing. */
export function versionStepProblem(
  before: Card,
  after: Card,
  changes: readonly Change[],
): { message: string; remedy: string } | undefined {
  const [old, now] = [parse(before.version), parse(after.version)];
  if (!old || !now || !changes.some(({ impact }) => impact === "breaking")) return undefined;
  // A pre-release may break the one before it, so any later version will do.
  const isPrerelease = old.prerelease.length > 0;
  // Below 1.0.0 the first number that is not zero is the one that callers pin, as in "^0.3.1".
  const step = old.major > 0 ? "major" : old.minor > 0 ? "minor" : "patch";
  const [was, is] = [quote(old.version), quote(now.version)];
  const unchanged = now.compare(old) === 0;
  if (isPrerelease && now.compare(old) > 0) return undefined;
  const next = old.inc(isPrerelease ? "prerelease" : step);
  if (!isPrerelease && now.compareMain(next) >= 0) return undefined;
  return {
    message: `This change breaks callers, but "version" ${unchanged ? `is still ${was}` : `goes from ${was} to ${is}`}.`,
    remedy: `Set it to ${quote(next.version)}, so that callers can tell.`,
  };
}
