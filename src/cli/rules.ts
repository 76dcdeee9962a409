import { explainRule } from "../report/rule-docs.js";
import { RULE_GROUPS, RULES_BY_ID } from "../specs/catalogue.js";
import { nearest } from "../specs/common/nearest.js";
import { UserError } from "../specs/common/user-error.js";
import { quote } from "../specs/common/words.js";
import { type ExitCode, PASSED, print } from "./terminal.js";

export async function run(id: string | undefined): Promise<ExitCode> {
  print(id === undefined ? listRules() : [id, "", explain(id)]);
  return PASSED;
}

function listRules(): string[] {
  const width = Math.max(...[...RULES_BY_ID.keys()].map((id) => id.length)) + 2;
  const groups = RULE_GROUPS.flatMap(({ title, rules }) => [
    title,
    ...rules.map(({ id, severity, owner }) => `  ${id.padEnd(width)}${severity.padEnd(9)}${owner}`),
    "",
  ]);
  return [...groups, '"specgate rules ID" explains one.'];
}

function explain(id: string): string {
  const rule = RULES_BY_ID.get(id);
  if (rule) return explainRule(rule);
  const meant = nearest(id, [...RULES_BY_ID.keys()])?.name;
  throw new UserError(
    `There is no rule ${quote(id)}. ${meant ? `Did you mean "${meant}"?` : '"specgate rules" lists them.'}`,
  );
}
