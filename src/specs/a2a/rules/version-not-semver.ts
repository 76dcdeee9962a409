import { quote } from "../../common/words.js";
import type { CardRule } from "../card-rule.js";

const SEMVER = /^v?(?:(?:0|[1-9]\d*)\.){2}(?:0|[1-9]\d*)(?:-[\da-z.-]+)?(?:\+[\da-z.-]+)?$/i;

export const versionNotSemver: CardRule = {
  id: "version-not-semver",
  severity: "notice",
  owner: "specgate",
  why: "With a semantic version, callers can tell a breaking release from a safe one.",
  example: { of: "card", bad: { version: "latest" }, good: { version: "1.4.0" } },
  check({ spec: { version } }, report) {
    if (version !== undefined && SEMVER.test(version)) return;
    report({
      path: version === undefined ? [] : ["version"],
      about: ["version"],
      message: `${version === undefined ? "The card has no version" : `The version ${quote(version)} is not semver`}, so callers cannot tell a breaking release from a safe one.`,
      remedy: 'Write "version" as major.minor.patch, such as "1.0.0".',
    });
  },
};
