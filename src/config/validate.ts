import validators from "../generated/config.cjs";
import type { JsonPath, JsonValue } from "../json/value.js";
import { RULES_BY_ID } from "../specs/catalogue.js";
import { type Fault, findFaults } from "../specs/common/faults.js";
import { describeType, describeValue, fieldName, forExample } from "../specs/common/naming.js";
import { nearest } from "../specs/common/nearest.js";
import type { Problem } from "../specs/common/rule.js";
import { capitalise, listOf, quote } from "../specs/common/words.js";
import { type Config, normalisePath } from "./config.js";

/** A pull request can edit the config, so these may come only from the workflow or the command line. */
const INPUTS_ONLY = /^(fail-on|scope|vars|live|prune|adopt|register|registry.*|.*token)$/;

export function validateConfig(json: JsonValue): Problem[] {
  const faults = findFaults(validators.config, json);
  if (faults.length > 0) return faults.map(word);
  const config = json as Config;
  return [
    ...ruleProblems(config.rules, ["rules"]),
    ...Object.entries(config.specs ?? {}).flatMap(([glob, { rules }]) => ruleProblems(rules, ["specs", glob, "rules"])),
    ...(config.files ?? []).flatMap((glob, index) => pathProblems(glob, ["files", index])),
    ...pathProblems(config.jwks ?? "", ["jwks"]),
  ];
}

function word({ kind, path, value, schema, meant }: Fault): Problem {
  if (kind === "unknown") {
    const key = String(path.at(-1));
    const known = `The keys here are ${names(
      Object.keys(schema.properties ?? {}).filter((name) => name !== "$schema"),
      "and",
    )}.`;
    const elsewhere =
      path.length === 1 && INPUTS_ONLY.test(key) ? "Give it as an input of the action, or a flag." : known;
    const remedy = meant ? `Did you mean "${meant.name}"?` : elsewhere;
    return { path, onKey: true, message: `The config has no setting ${quote(key)}.`, remedy };
  }
  const opening = `${path.length > 0 ? capitalise(fieldName(path)) : "The config"} is ${describeValue(value)}`;
  if (schema.enum) {
    const choice = typeof value === "string" ? nearest(value, schema.enum)?.name : undefined;
    const remedy = choice ? `Did you mean "${choice}"?` : "Write one of them.";
    return { path, message: `${opening}, but it must be ${names(schema.enum, "or")}.`, remedy };
  }
  const message =
    kind === "type" ? `${opening}, but it must be ${describeType(schema)}.` : `${opening}, which is not allowed.`;
  return { path, message, remedy: `Change it${forExample(schema)}. ${schema.description ?? ""}`.trim() };
}

function names(words: string[], conjunction: "and" | "or"): string {
  return listOf(words.map(quote), conjunction);
}

function ruleProblems(rules: Config["rules"], rulesPath: JsonPath): Problem[] {
  return Object.keys(rules ?? {}).flatMap((id): Problem[] => {
    const path = [...rulesPath, id];
    const rule = RULES_BY_ID.get(id);
    if (rule?.locked)
      return [{ path, onKey: true, message: `The rule "${id}" has a fixed severity.`, remedy: "Remove this line." }];
    if (rule) return [];
    const meant = nearest(id, [...RULES_BY_ID.keys()])?.name;
    const remedy = meant ? `Did you mean "${meant}"?` : 'Run "specgate rules" for the list.';
    return [{ path, onKey: true, message: `There is no rule ${quote(id)}.`, remedy }];
  });
}

function pathProblems(entry: string, path: JsonPath): Problem[] {
  if (!/^\/|^[a-z]:\/|(^|[/{,])\.\.([/},]|$)/i.test(normalisePath(entry))) return [];
  return [
    { path, message: `${quote(entry)} leads out of the repository.`, remedy: "Write it from the repository's root." },
  ];
}
