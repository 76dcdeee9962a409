import { asEscapes, onOneLine } from "../json/spelling.js";
import type { JsonObject } from "../json/value.js";
import { RULE_GROUPS } from "../specs/catalogue.js";
import type { Example, RuleInfo } from "../specs/common/rule.js";
import { formatNumber, UNPRINTABLE } from "../specs/common/words.js";

const PLACES = {
  card: "In a 1.0 card",
  "0.3 card": "In a 0.3 card",
  "legacy card": "In a legacy card",
  "signed card": "In a signed 1.0 card",
  skill: "In a skill",
  tool: "In a tool",
  parameters: "Among a tool's parameters",
  "tool list": "In a tool list",
  text: "As a whole file",
  config: "In `specgate.yml`",
};

/** One rule, in Markdown that also reads well in a terminal. */
export function explainRule({ severity, owner, why, clients, locked, refusedByRegistry, example }: RuleInfo): string {
  const facts = [
    `Severity: ${severity}${locked ? ", which no setting changes" : ""}.`,
    `Whose rule: ${owner}.`,
    refusedByRegistry && "With Agent Registry as the destination, no setting lowers its errors.",
    clients && `An error when \`clients\` names ${clients.join(" or ")}.`,
  ];
  return [why, facts.filter(Boolean).join(" "), showExample(example)].join("\n\n");
}

export function rulesManual(): string {
  const sections = RULE_GROUPS.map(({ title, rules }) => {
    const rows = rules.map(({ id, severity, owner }) => `| [${id}](#${id}) | ${severity} | ${owner} |`);
    const table = ["| Rule | Severity | Whose rule |", "| --- | --- | --- |", ...rows].join("\n");
    return [`## ${title}`, table, ...rules.map((rule) => `### ${rule.id}\n\n${explainRule(rule)}`)].join("\n\n");
  });
  const opening = [
    "# Rules",
    "An **error** blocks: a spec forbids it, the registry refuses it, or it leaks a secret. A **warning** is legal, but breaks a widely used client or goes against a recommendation. A **notice** is advice, and is shown folded. `rules` in the [config](reference.md#config) changes a severity, and `specgate rules ID` prints one entry.",
    "This page is generated from the rules. Each example shows only the fields that matter.",
  ];
  return `${[...opening, ...sections].join("\n\n")}\n`;
}

function showExample(example: Example): string {
  if (example.of === "situation") return `- Bad: ${example.bad}\n- Good: ${example.good}`;
  const before = "before" in example && example.before ? [["before", example.before] as const] : [];
  const comment = example.of === "config" ? "#" : "//";
  const parts = [...before, ["bad", example.bad] as const, ["good", example.good] as const].map(
    ([label, input]) => `${comment} ${label}\n${typeof input === "string" ? input : showFields(input)}`,
  );
  return `${PLACES[example.of]}:\n\n\`\`\`${example.of === "config" ? "yaml" : "jsonc"}\n${parts.join("\n")}\n\`\`\``;
}

function showFields(fields: JsonObject): string {
  const shorten = (_key: string, value: unknown): unknown =>
    typeof value === "string" && value.length > 100
      ? `${value.slice(0, 28)}… (${formatNumber(value.length)} characters)`
      : value;
  const lines = Object.entries(fields).map(
    ([key, value]) => `"${key}": ${onOneLine(value, shorten).replace(UNPRINTABLE, asEscapes)}`,
  );
  return lines.join(",\n") || "// (absent)";
}
