import validators from "../../../generated/specs.cjs";
import { asObject, isObject, type JsonObject, valueAt } from "../../../json/value.js";
import { findFaults } from "../../common/faults.js";
import { showJson } from "../../common/naming.js";
import type { Problem } from "../../common/rule.js";
import type { Subject } from "../../common/subject.js";
import { count, quote } from "../../common/words.js";
import type { Card } from "../card.js";
import type { CardRule } from "../card-rule.js";
import { keysBesideWrapper } from "../leftovers.js";
import { SCHEME_KINDS, SCHEME_WRAPPERS, type Scheme, type SchemeKind } from "../security.js";

/** A field that only one kind of scheme has. */
const TELLTALES: [string, SchemeKind][] = [
  ["openIdConnectUrl", "openIdConnect"],
  ["flows", "oauth2"],
  ["scheme", "http"],
  ["location", "apiKey"],
  ["in", "apiKey"],
];
const FLOWS = ["authorizationCode", "clientCredentials", "deviceCode", "implicit", "password"];

export const securitySchemeShape: CardRule = {
  id: "security-scheme-shape",
  severity: "error",
  owner: "A2A",
  refusedByRegistry: true,
  payloadOnly: true,
  why: "In 1.0 a scheme lies inside exactly one key that tells its kind, and has one OAuth flow. In 0.3 it is flat, with a `type`. SDKs read the other version's shape as a scheme of no kind.",
  example: {
    of: "card",
    bad: { securitySchemes: { staff: { type: "http", scheme: "Bearer" } } },
    good: { securitySchemes: { staff: { httpAuthSecurityScheme: { scheme: "Bearer" } } } },
  },
  check(subject, report) {
    const { spec: card, faults } = subject;
    const misspelt = new Set(faults.filter(({ meant, path }) => meant && path.length === 3).map(({ path }) => path[1]));
    for (const scheme of card.schemes) {
      const json = valueAt(card.json, ["securitySchemes", scheme.name]);
      if (!isObject(json)) continue;
      const isWrapped = scheme.path.length === 3;
      if (card.format !== "a2a-1.0") {
        if (isWrapped && json.type === undefined) report(wrappedTooEarly(scheme, json));
      } else if (isWrapped) {
        for (const problem of oddlyWrapped(subject, scheme, json)) report(problem);
      } else if (!misspelt.has(scheme.name) && !SCHEME_KINDS.some((kind) => SCHEME_WRAPPERS[kind] in json)) {
        report(unwrapped(scheme));
      }
    }
  },
};

function unwrapped({ name, path, fields, kind: stated }: Scheme): Problem {
  const kind = stated ?? TELLTALES.find(([field]) => field in fields)?.[1];
  const message = `Security scheme ${quote(name)} ${kind ? "is flat, as in 0.3" : "is of no kind that A2A knows"}. A2A 1.0 wraps it in a key that tells its kind, and without one clients cannot tell how to authenticate.`;
  const { type: _kind, ...rest } = fields;
  const value = kind && { [SCHEME_WRAPPERS[kind]]: renamed(rest, "in", "location") };
  if (!value || !isSound(validators.card10, value)) {
    const wrapper = kind ? `"${SCHEME_WRAPPERS[kind]}"` : 'a key such as "httpAuthSecurityScheme"';
    const remedy = `Wrap its fields in ${wrapper}, or run "specgate migrate" on this file.`;
    return { path, covers: [path], message, remedy };
  }
  const fix = { title: "Wrap the scheme", safe: true, edits: [{ op: "set", path, value } as const] };
  return { path, covers: [path], message, remedy: `Write ${showJson(value)}.`, fix };
}

function wrappedTooEarly({ name, path: inner, fields, kind = "http" }: Scheme, json: JsonObject): Problem {
  const path = inner.slice(0, 2);
  const value = { type: kind, ...renamed(fields, "location", "in") };
  const isAlone = Object.keys(json).length === 1;
  return {
    path,
    covers: [path],
    message: `Security scheme ${quote(name)} is wrapped as in A2A 1.0, but before 1.0 a scheme is flat, with a "type".`,
    remedy: `Write ${showJson(value)}${isAlone ? "" : ", with the fields that stand beside the wrapper. Another kind needs a scheme of its own"}.`,
    fix:
      isAlone && isSound(validators.card03, value)
        ? { title: "Flatten the scheme", safe: true, edits: [{ op: "set", path, value }] }
        : undefined,
  };
}

function* oddlyWrapped({ spec: card, policy }: Subject<Card>, scheme: Scheme, json: JsonObject): Iterable<Problem> {
  const label = `Security scheme ${quote(scheme.name)}`;
  const kinds = SCHEME_KINDS.filter((kind) => json[SCHEME_WRAPPERS[kind]] !== undefined);
  if (kinds.length > 1) {
    const message = `${label} is of ${kinds.length} kinds at once, but A2A 1.0 allows exactly one.`;
    yield { path: scheme.path.slice(0, 2), message, remedy: "Declare one scheme for each kind." };
  }
  const beside = keysBesideWrapper(card, scheme);
  if (beside[0] && json.type !== undefined) {
    const isRefused = policy.profile === "google";
    yield {
      path: beside[0],
      onKey: true,
      covers: beside,
      severity: isRefused ? "error" : "warning",
      message: `${label} has its flat 0.3 fields beside the 1.0 wrapper, so ${isRefused ? "Agent Registry refuses the card" : "1.0 clients ignore them"}.`,
      remedy: 'Remove them, or set "trim: true" for this file in specgate.yml.',
    };
  }
  const flows = Object.keys(asObject(scheme.fields.flows));
  const known = flows.filter((flow) => FLOWS.includes(flow));
  if (isObject(scheme.fields.flows) && (flows.length === 0 || known.length > 1)) {
    yield {
      path: [...scheme.path, "flows"],
      message: `${label} has ${count(known.length, "OAuth flow")}, but A2A 1.0 requires exactly one.`,
      remedy: 'Declare one scheme for each flow. "specgate migrate" does that.',
    };
  }
}

function renamed(fields: JsonObject, from: string, to: string): JsonObject {
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [key === from && !(to in fields) ? to : key, value]),
  );
}

/** A fix is offered only when it leaves nothing else to mend in the scheme. */
function isSound(validate: typeof validators.card10, scheme: JsonObject): boolean {
  return !findFaults(validate, { securitySchemes: { scheme } }).some(({ path }) => path[0] === "securitySchemes");
}
