import type { JsonPath } from "../../json/value.js";
import type { Spec } from "../spec.js";
import type { Finding } from "./finding.js";
import { ownerOf } from "./naming.js";
import { PathTree } from "./path-tree.js";
import type { Policy } from "./policy.js";
import type { Problem, Rule, RuleInfo, Severity } from "./rule.js";

const MAX_FINDINGS_PER_RULE = 200;
/** Thrown through a rule to stop it. */
const ENOUGH = Symbol();
const GRAVITY: Record<Severity, number> = { notice: 0, warning: 1, error: 2 };

type Severities = Pick<Policy, "severities" | "clients" | "isForGoogle" | "findingsPerRule">;

/** A problem that speaks for others. Its gravity is the rule's own, so that no setting brings an echo to light. */
interface Cause {
  gravity: number;
  excuses?: readonly string[];
}

/** Runs rules in order, so that one that knows a cause better can speak for those after it. */
export function judge<Input>(
  rules: readonly Rule<Input>[],
  input: Input,
  { policy, spec, trimmed = [] }: { policy: Severities; spec?: Spec; trimmed?: readonly JsonPath[] },
): Finding[] {
  const findings: Finding[] = [];
  const causes = new PathTree<Cause>();
  const unsent = new PathTree<true>();
  for (const path of trimmed) unsent.add(path, true);
  let rule: Rule<Input>;
  let found = 0;
  const most = policy.findingsPerRule ?? MAX_FINDINGS_PER_RULE;

  function report(problem: Problem): void {
    const about = problem.about ?? problem.path;
    const gravity = GRAVITY[problem.severity ?? rule.severity];
    if (causes.liesIn(about, (cause) => cause.gravity >= gravity || !!cause.excuses?.includes(rule.id))) return;
    for (const path of problem.covers ?? []) causes.add(path, { gravity, excuses: rule.excuses });
    if (rule.payloadOnly && unsent.liesIn(about)) return;
    const severity = severityOf(rule, problem, policy);
    found++;
    // Past the limit only an error still counts: leaving one out could change the verdict.
    if (severity !== "off" && (found <= most || severity === "error")) {
      const finding = toFinding(rule, problem, severity, spec);
      if (found >= most) finding.remedy += ` Only the first ${most} findings of this rule are listed.`;
      findings.push(finding);
    }
    if (found >= most && (severity === "error" || !mayStillMatter(rule, problem, policy))) throw ENOUGH;
  }

  for (rule of rules) {
    found = 0;
    try {
      rule.check(input, report);
    } catch (error) {
      if (error !== ENOUGH) throw error;
    }
  }
  return findings;
}

/** Whether more problems like this one could hold an error, or speak for one. */
function mayStillMatter(rule: RuleInfo, { severity, covers }: Problem, policy: Severities): boolean {
  return severity !== undefined || covers !== undefined || severityOf(rule, {}, policy) === "error";
}

/** For a rule whose problems were found by another layer. */
export function toFindings(rule: RuleInfo, problems: readonly Problem[], policy: Severities, spec?: Spec): Finding[] {
  return judge([{ ...rule, check: (_input, report) => problems.forEach(report) }], undefined, { policy, spec });
}

function toFinding(rule: RuleInfo, problem: Problem, severity: Severity, spec?: Spec): Finding {
  const { message, remedy, path, onKey, range, fix, about = path } = problem;
  const owner = spec && ownerOf(spec, about);
  const field = owner?.name === undefined ? about : about.slice(owner.depth);
  return { rule: rule.id, severity, message, remedy, path, onKey, range, fix, owner: owner?.name, field };
}

function severityOf(rule: RuleInfo, problem: Partial<Problem>, policy: Severities): Severity | "off" {
  const own = problem.severity ?? rule.severity;
  if (rule.locked || problem.locked || (own === "error" && rule.refusedByRegistry && policy.isForGoogle)) return own;
  const breaksNamedClient = (problem.clients ?? rule.clients)?.some((client) => policy.clients.includes(client));
  return policy.severities.get(rule.id) ?? (breaksNamedClient ? "error" : own);
}
