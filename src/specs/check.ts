import validators from "../generated/specs.cjs";
import type { JsonDocument } from "../json/document.js";
import { type JsonValue, valueAt } from "../json/value.js";
import { CARD_RULES } from "./a2a/rules/index.js";
import { errorsBehindMisspellings } from "./behind-misspellings.js";
import { endpointsOf } from "./common/endpoint.js";
import { findFaults } from "./common/faults.js";
import type { Finding } from "./common/finding.js";
import { judge } from "./common/judge.js";
import { PathTree } from "./common/path-tree.js";
import { buildPayload } from "./common/payload.js";
import { type FilledString, fillJson } from "./common/placeholders.js";
import type { Policy } from "./common/policy.js";
import type { SpecFile, Subject } from "./common/subject.js";
import { hideValues, possibleSecrets } from "./common/values.js";
import { quote } from "./common/words.js";
import { TOOL_RULES } from "./mcp/rules/index.js";
import { indexSchemas } from "./mcp/schema-index.js";
import { readSpec } from "./recognise.js";
import type { Spec } from "./spec.js";
import { TEXT_RULES } from "./text/rules/index.js";
import { overLimit } from "./text/rules/over-limit.js";

export interface Verdict {
  findings: Finding[];
  /** As its author wrote it. Absent when the file is not JSON, or not a spec. */
  written?: Spec;
  /** What the rules saw. */
  subject?: Subject;
}

const VALIDATORS: Record<Spec["format"], keyof typeof validators> = {
  "a2a-1.0": "card10",
  "a2a-0.3": "card03",
  "a2a-legacy": "cardLegacy",
  mcp: "toolList",
};

/** Runs every rule that needs no more than the file itself. */
export function checkDocument(file: SpecFile, document: JsonDocument, policy: Policy): Verdict {
  const written = document.value === undefined ? undefined : readSpec(document.value, file.namedAs);
  const findings = judge(TEXT_RULES, { document, spec: written }, { policy, spec: written });
  if (!written || findings.some(({ rule }) => rule === overLimit.id)) return { findings, written };

  const { json, filled } = fillJson(written.json, policy.vars);
  const strings = filled.reduce((all, { text }) => `${all}\n${text}`, document.strings);
  const subjectOf = (spec: Spec): Subject => ({
    file,
    document,
    policy,
    spec,
    filled,
    strings,
    payload: buildPayload(spec, policy.trim),
    faults: structureFaults(spec),
    endpoints: endpointsOf(spec, policy),
  });
  const reread = (changed: JsonValue): Spec => readSpec(changed, written.kind) ?? written;

  function judgeSpec(subject: Subject): Finding[] {
    const { spec } = subject;
    const setting = { policy, spec: written, trimmed: subject.payload.trimmed };
    return spec.kind === "card"
      ? judge(CARD_RULES, { ...subject, spec }, setting)
      : judge(TOOL_RULES, { ...subject, spec, schemas: indexSchemas(spec) }, setting);
  }

  const subject = subjectOf(filled.length === 0 ? written : reread(json));
  const found = judgeSpec(subject);
  if (subject.faults.length > 0)
    found.push(...errorsBehindMisspellings(json, found, (meant) => judgeSpec(subjectOf(reread(meant)))));
  findings.push(...(filled.length === 0 ? found : asWritten(found, filled, policy)));
  // Any edit could void a signature.
  const isSigned = written.kind === "card" && written.signed;
  return { findings: isSigned ? findings.map(({ fix: _, ...finding }) => finding) : findings, written, subject };
}

/** Tools in the wrong envelope are checked as if they were in the right one. */
function structureFaults(spec: Spec): Subject["faults"] {
  if (spec.kind === "card" || spec.envelope === "list")
    return findFaults(validators[VALIDATORS[spec.format]], spec.json);
  const { json, envelope, toolsPath } = spec;
  const tools = envelope === "tool" ? [json] : (valueAt(json, toolsPath) ?? null);
  return findFaults(validators.toolList, { tools }).map((fault) => ({
    ...fault,
    path: [...toolsPath, ...fault.path.slice(envelope === "tool" ? 2 : 1)],
  }));
}

/** A variable's value may be a secret, and has no place in the file: no message quotes it and no fix writes it. */
export function asWritten(findings: Finding[], filled: FilledString[], { vars }: Policy): Finding[] {
  const quotes = new Map(filled.map(({ text, written }) => [quote(text), quote(written)]));
  const holders = new PathTree<true>();
  for (const { path } of filled) holders.add(path, true);
  const secrets = possibleSecrets(vars);
  // A rule may also show a part of a string, or the JSON around it.
  const restore = (text: string): string => hideValues(requote(text, quotes), secrets);
  return findings.map((finding) => {
    const writesValue = finding.fix?.edits.some((edit) => edit.op === "set" && holders.holds(edit.path));
    const fix = writesValue ? undefined : finding.fix;
    return { ...finding, message: restore(finding.message), remedy: restore(finding.remedy), fix };
  });
}

/** Tries each pair of quotation marks, since a value may hold some of its own. */
function requote(text: string, quotes: ReadonlyMap<string, string>): string {
  const marks = Array.from(text.matchAll(/"/g), ({ index }) => index);
  for (const start of marks) {
    const end = marks.findLast((mark) => mark > start && quotes.has(text.slice(start, mark + 1)));
    if (end === undefined) continue;
    return text.slice(0, start) + quotes.get(text.slice(start, end + 1)) + requote(text.slice(end + 1), quotes);
  }
  return text;
}
