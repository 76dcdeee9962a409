import validators from "../generated/config.cjs";
import { asArray, asObject, type JsonPath, type JsonValue } from "../json/value.js";
import { RULES_BY_ID } from "../specs/catalogue.js";
import { type Fault, findFaults } from "../specs/common/faults.js";
import { describeType, describeValue, fieldName, forExample } from "../specs/common/naming.js";
import { nearest } from "../specs/common/nearest.js";
import type { Problem } from "../specs/common/rule.js";
import { capitalise, listOf, quote } from "../specs/common/words.js";
import { normalisePath } from "./config.js";

/** A pull request can edit the config, so these may come only from the workflow or the command line. */
const INPUTS_ONLY = /^(fail-on|scope|vars|live|prune|adopt|register|registry.*|.*token)$/;
const LONGEST_PATH = 4096;

export function validateConfig(json: JsonValue): Problem[] {
  const { rules, specs, files, ignore, jwks } = asObject(json);
  return [
    ...findFaults(validators.config, json)
      .filter((fault) => !isLeftBlank(fault))
      .map(word),
    ...ruleProblems(rules, ["rules"]),
    ...Object.entries(asObject(specs)).flatMap(([glob, own]) => [
      ...pathProblems(glob, ["specs", glob]),
      ...ruleProblems(asObject(own).rules, ["specs", glob, "rules"]),
    ]),
    ...asArray(files).flatMap((glob, index) => pathProblems(glob, ["files", index])),
    ...asArray(ignore).flatMap((glob, index) => pathProblems(glob, ["ignore", index])),
    ...pathProblems(jwks, ["jwks"]),
  ];
}

/** "ignore:" with all its entries commented out means none. */
function isLeftBlank({ kind, value, schema }: Fault): boolean {
  return kind === "type" && value === null && (schema.type === "array" || schema.type === "object");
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
  const subject = path.length > 0 ? capitalise(fieldName(path)) : "The config";
  if (kind === "empty") return { path, message: `${subject} is empty.`, remedy: "Fill it in, or remove it." };
  const opening = `${subject} is ${describeValue(value)}`;
  if (schema.enum) {
    const choice = typeof value === "string" ? meantChoice(value, schema.enum) : undefined;
    const remedy = choice ? `Did you mean "${choice}"?` : "Write one of them.";
    return { path, message: `${opening}, but it must be ${names(schema.enum, "or")}.`, remedy };
  }
  const message =
    kind === "type" ? `${opening}, but it must be ${describeType(schema)}.` : `${opening}, which is not allowed.`;
  return { path, message, remedy: `Change it${forExample(schema)}. ${schema.description ?? ""}`.trim() };
}

/** Other linters say "warn". */
function meantChoice(word: string, choices: string[]): string | undefined {
  return nearest(word, choices)?.name ?? choices.find((choice) => word.length > 2 && choice.startsWith(word));
}

function names(words: string[], conjunction: "and" | "or"): string {
  return listOf(words.map(quote), conjunction);
}

function ruleProblems(rules: JsonValue | undefined, rulesPath: JsonPath): Problem[] {
  return Object.keys(asObject(rules)).flatMap((id): Problem[] => {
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

function pathProblems(entry: JsonValue | undefined, path: JsonPath): Problem[] {
  if (typeof entry !== "string") return [];
  if (entry.length > LONGEST_PATH)
    return [{ path, message: `${quote(entry)} is too long for a path or a glob.`, remedy: "Split it up." }];
  if (!/^!?(\/|[a-z]:\/)|(^|[!/{,])\.\.([/},]|$)/i.test(normalisePath(entry))) return [];
  const remedy = 'Write it from the repository\'s root, with no "/" in front and no "..".';
  return [{ path, message: `${quote(entry)} leads out of the repository.`, remedy }];
}
