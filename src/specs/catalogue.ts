import { CARD_RULES } from "./a2a/rules/index.js";
import type { RuleInfo } from "./common/rule.js";
import { TOOL_RULES } from "./mcp/rules/index.js";
import { REPOSITORY_RULES } from "./repository/rules/index.js";
import { TEXT_RULES } from "./text/rules/index.js";

const forCards = new Set<RuleInfo>(CARD_RULES);
const forTools = new Set<RuleInfo>(TOOL_RULES);

export const RULE_GROUPS: { title: string; rules: RuleInfo[] }[] = [
  { title: "Any file", rules: [...TEXT_RULES, ...CARD_RULES.filter((rule) => forTools.has(rule))] },
  { title: "Agent cards", rules: CARD_RULES.filter((rule) => !forTools.has(rule)) },
  { title: "Tool lists", rules: TOOL_RULES.filter((rule) => !forCards.has(rule)) },
  { title: "Repository, changes and servers", rules: REPOSITORY_RULES },
];

export const RULES_BY_ID: ReadonlyMap<string, RuleInfo> = new Map(
  RULE_GROUPS.flatMap(({ rules }) => rules.map((rule) => [rule.id, rule])),
);
