import { toPointer } from "../../json/pointer.js";
import type { JsonPath } from "../../json/value.js";
import type { Spec } from "../spec.js";
import type { Finding } from "./finding.js";
import { ownerOf } from "./naming.js";
import type { Policy } from "./policy.js";
import type { Problem, Rule, RuleInfo, Severity } from "./rule.js";
import { formatNumber } from "./words.js";

const MAX_FINDINGS_PER_RULE = 200;

type Severities = Pick<Policy, "severities" | "clients">;

/** Runs rules in order, so that one that knows a cause better can speak for those after it. */
export function judge<Input>(
  rules: readonly Rule<Input>[],
  input: Input,
  { policy, spec, trimmed = [] }: { policy: Severities; spec?: Spec; trimmed?: readonly JsonPath[] },
): Finding[] {
  const findings: Finding[] = [];
  const covered = new Set<string>();
  const unsent = new Set(trimmed.map(toPointer));
  for (const rule of rules) {
    let found = 0;
    for (const problem of rule.check(input)) {
      const about = problem.about ?? problem.path;
      if (liesIn(covered, about)) continue;
      for (const path of problem.covers ?? []) covered.add(toPointer(path));
      const finding = rule.payloadOnly && liesIn(unsent, about) ? undefined : toFinding(rule, problem, policy, spec);
      if (!finding) continue;
      // Past the limit only an error still counts: leaving one out could change the verdict.
      if (found >= MAX_FINDINGS_PER_RULE && finding.severity !== "error") continue;
      findings.push(finding);
      if (++found < MAX_FINDINGS_PER_RULE) continue;
      finding.remedy += ` Only the first ${formatNumber(MAX_FINDINGS_PER_RULE)} findings of this rule are listed.`;
      if (finding.severity === "error") break;
    }
  }
  return findings;
}

/** For a rule whose problems were found by another layer. */
export function toFindings(rule: RuleInfo, problems: Iterable<Problem>, policy: Severities, spec?: Spec): Finding[] {
  return judge([{ ...rule, check: () => problems }], undefined, { policy, spec });
}

/** Undefined when the rule is switched off. */
function toFinding(rule: RuleInfo, problem: Problem, policy: Severities, spec?: Spec): Finding | undefined {
  const severity = severityOf(rule, problem, policy);
  if (severity === "off") return undefined;
  const { message, remedy, path, onKey, range, fix, about = path } = problem;
  const owner = spec && ownerOf(spec, about);
  const field = owner?.name === undefined ? about : about.slice(owner.depth);
  return { rule: rule.id, severity, message, remedy, path, onKey, range, fix, owner: owner?.name, field };
}

function severityOf(rule: RuleInfo, problem: Problem, policy: Severities): Severity | "off" {
  const own = problem.severity ?? rule.severity;
  if (rule.locked) return own;
  const breaksNamedClient = (problem.clients ?? rule.clients)?.some((client) => policy.clients.includes(client));
  return policy.severities.get(rule.id) ?? (breaksNamedClient ? "error" : own);
}

function liesIn(pointers: ReadonlySet<string>, path: JsonPath): boolean {
  if (pointers.size === 0) return false;
  let pointer = "";
  for (const step of path) {
    pointer += toPointer([step]);
    if (pointers.has(pointer)) return true;
  }
  return false;
}
