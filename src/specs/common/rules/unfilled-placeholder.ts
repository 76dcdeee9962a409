import { findStrings } from "../../../json/strings.js";
import type { JsonPath } from "../../../json/value.js";
import type { Spec } from "../../spec.js";
import { placeOf } from "../naming.js";
import { fillText, placeholdersIn } from "../placeholders.js";
import type { Policy } from "../policy.js";
import type { Problem, Rule } from "../rule.js";
import type { Subject } from "../subject.js";
import { capitalise, listOf, printable } from "../words.js";

export const unfilledPlaceholder: Rule<Subject> = {
  id: "unfilled-placeholder",
  severity: "notice",
  owner: "specgate",
  locked: true,
  payloadOnly: true,
  excuses: [
    "invalid-value",
    "protocol-version",
    "insecure-icon",
    "invalid-url",
    "mode-not-media-type",
    "unknown-transport",
    "tool-name",
  ],
  why: "`${NAME}` in a URL, a version or the config takes its value from `vars`. The value may exist only after a deploy, so this is an error only when registration would send the placeholder.",
  example: { of: "card", bad: { version: "${VERSION}" }, good: { version: "1.4.0" } },
  check({ spec, strings, policy }, report) {
    const candidates = strings.includes("${") ? findStrings(spec.json, (text) => text.includes("${")) : [];
    for (const { text, path, isKey } of candidates) {
      const names = placeholdersIn(text).filter((name) => takesPlaceholder(spec, path) || policy.vars.has(name));
      if (isKey || names.length === 0) continue;
      report({ ...unfilled(capitalise(placeOf(spec, path)), names, policy), path, covers: [path] });
    }
    for (const key of spec.kind === "tools" ? (["id", "url"] as const) : (["id"] as const)) {
      const names = placeholdersIn(fillText(policy[key] ?? "", policy.vars));
      if (names.length > 0) report({ ...unfilled(`The config's "${key}" for this file`, names, policy), path: [] });
    }
  },
};

/** Elsewhere it is prose, as in "${HOME}", unless `vars` names it. */
function takesPlaceholder(spec: Spec, path: JsonPath): boolean {
  const key = String(path.at(-1));
  if (spec.kind === "tools") return key === "src" && path.at(-3) === "icons";
  return /^(url|uri|version)$|(Url|Version)$/.test(key) && !path.includes("params");
}

function unfilled(place: string, names: string[], { registering, vars }: Policy): Omit<Problem, "path"> {
  const wouldBeSent = registering === "now" || (registering === "on-merge" && names.some((name) => !vars.has(name)));
  const placeholders = listOf([...new Set(names)].map((name) => `\${${printable(name)}}`));
  return {
    severity: wouldBeSent ? "error" : "notice",
    message: `${place} holds ${placeholders} with no value, ${wouldBeSent ? "and a placeholder is never registered" : "so it was not checked"}.`,
    remedy: `Give a value in the action's "vars" input, or with --var ${printable(names[0] ?? "")}=VALUE.`,
  };
}
