import { asString } from "../../json/value.js";
import { capitalise, listOf, quote } from "../common/words.js";
import type { Hints } from "../mcp/tool-list.js";
import { endpointChange, nameEndpoint, nameWays } from "./card/wording.js";
import type { Change } from "./change.js";
import type { Difference, Differences, ExtensionUse } from "./difference.js";
import { detailPhrase } from "./phrases.js";
import type { SchemaDifference } from "./schema/gap.js";
import { describeSchemaDifference } from "./schema/wording.js";

const HINT_PHRASES: Record<keyof Hints, [on: string, off: string]> = {
  readOnly: ["now claims to be read-only", "is no longer read-only"],
  destructive: ["is now destructive", "now claims not to be destructive"],
  idempotent: ["now claims to be idempotent", "is no longer idempotent"],
  openWorld: ["may now reach outside systems", "now claims to reach no outside system"],
};

export function nameOwner(owner: Differences["owner"], name: string | undefined): string {
  if (name === undefined) return `the ${owner}`;
  return name === "" ? `a ${owner} without a name` : `${owner} ${quote(name)}`;
}

export function describe(difference: Difference, owner: string): string {
  const sentence =
    difference.kind === "schema" ? describeSchemaDifference(difference, owner) : `${owner} ${phrase(difference)}`;
  return `${capitalise(sentence)}.`;
}

export function rewriteOf(difference: Difference): Change["rewrite"] {
  const note = difference.kind === "schema" && difference.gap.kind === "note" ? difference.gap : undefined;
  const detail = difference.kind === "detail" && difference.isDescription ? difference : undefined;
  const texts = note?.keyword === "description" ? note : detail;
  return texts && { before: asString(texts.before) ?? "", after: asString(texts.after) ?? "" };
}

function phrase(difference: Exclude<Difference, SchemaDifference>): string {
  switch (difference.kind) {
    case "added":
      return "is new";
    case "removed":
      return "is gone";
    case "unusable-removed":
      return difference.wasRepeated ? "is no longer repeated" : "is gone, but callers had nothing to ask for it by";
    case "too-complex":
      return `changed its ${difference.what} in ways too complex to compare`;
    case "detail":
      return detailPhrase(difference);
    case "hint": {
      const { hint, after } = difference;
      const consequence = hint === "readOnly" && after.destructive ? ", and counts as destructive" : "";
      return HINT_PHRASES[hint][after[hint] ? 0 : 1] + consequence;
    }
    case "task-support":
      return `changed its support for tasks from ${quote(difference.before)} to ${quote(difference.after)}`;
    case "input-schema-added":
      return `now declares its parameters${difference.demanding ? ", and requires some of them" : ""}`;
    case "input-schema-removed":
      return "no longer declares its parameters";
    case "output-schema-added":
      return "now declares its output";
    case "output-schema-removed":
      return "no longer declares its output, which may now be anything";
    case "endpoint-added":
      return `now also serves ${nameEndpoint(difference.endpoint)}`;
    case "endpoint-removed":
      return `no longer serves ${nameEndpoint(difference.endpoint)}`;
    case "unusable-endpoint-removed":
      return `no longer lists ${nameEndpoint(difference.endpoint)}, which no caller could reach`;
    case "endpoint-changed":
    case "endpoint-repaired":
      return endpointChange(difference.fields, difference.before, difference.after);
    case "capability":
      return `switched ${difference.on ? "on" : "off"} the capability ${quote(difference.name)}`;
    case "extension":
      return `${extensionVerb(difference.before, difference.after)} the extension ${quote(difference.uri)}`;
    case "modes-added":
      return `${difference.side === "input" ? "now accepts" : "can now return"} ${listOf(difference.modes.map(quote))}`;
    case "modes-removed":
      return `no longer ${difference.side === "input" ? "accepts" : "returns"} ${listOf(difference.modes.map(quote), "or")}`;
    case "unused-modes-removed":
      return `dropped ${listOf(difference.modes.map(quote))} from its default ${difference.side} modes, which no skill relies on`;
    case "access-required":
      return `now requires authentication with ${nameWays(difference.ways)}`;
    case "access-opened":
      return `no longer requires authentication (it was ${nameWays(difference.ways)})`;
    case "access-added":
      return `now also lets callers in with ${nameWays(difference.ways)}`;
    case "access-lost":
      return `no longer lets callers in with ${nameWays(difference.ways)}: they need ${nameWays(difference.left)}`;
    case "scheme-added":
      return `now declares ${nameWays(difference.ways)}, without requiring it`;
    case "scheme-removed":
      return `no longer declares ${nameWays(difference.ways)}, which callers could do without`;
  }
}

function extensionVerb(before: ExtensionUse, after: ExtensionUse): string {
  if (after === "required") return "now requires";
  if (after === "absent") return "no longer supports";
  return before === "required" ? "no longer requires" : "now supports";
}
