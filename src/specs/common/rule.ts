import type { JsonEdit, TextRange } from "../../json/edit-types.js";
import type { JsonObject, JsonPath } from "../../json/value.js";

export type Severity = "error" | "warning" | "notice";
export type Client = "anthropic" | "openai" | "gemini" | "bedrock" | "vscode" | "copilot";

/** A safe fix keeps what the file means. An unsafe one is a good guess that a person should read. */
export interface Fix {
  title: string;
  safe: boolean;
  edits: JsonEdit[];
}

/** What a rule finds. It knows nothing of lines or files. */
export interface Problem {
  /** The offending key or value, or the parent of a missing key. */
  path: JsonPath;
  onKey?: boolean;
  /** For what has no path, such as a comment. */
  range?: TextRange;
  /** The thing, what is wrong with it, and who cares. */
  message: string;
  /** The way out. */
  remedy: string;
  fix?: Fix;
  /** In place of the rule's own. */
  severity?: Severity;
  /** In place of the rule's own. */
  clients?: readonly Client[];
  /** No setting changes this problem's severity. */
  locked?: boolean;
  /** The field that is at fault, when that is not `path`: a missing key, for one. */
  about?: JsonPath;
  /** One cause gives one finding: what later rules find about these paths, or inside them, is dropped, unless it is graver. */
  covers?: readonly JsonPath[];
}

/**
 * A bad and a good input, which the docs show and the tests run. Fields stand in for those of a valid card, skill, tool
 * or list; a field that only one of the two has is absent from the other.
 */
export type Example =
  | {
      of: "card" | "0.3 card" | "legacy card" | "signed card" | "skill" | "tool" | "parameters" | "tool list";
      bad: JsonObject;
      good: JsonObject;
      /** The same fields in the pull request's base. */
      before?: JsonObject;
    }
  | { of: "text" | "config" | "situation"; bad: string; good: string };

export interface RuleInfo {
  id: string;
  severity: Severity;
  /** Whose rule it is. */
  owner: string;
  why: string;
  example: Example;
  /** The clients that it breaks. Naming one in the config's `clients` makes its findings errors. */
  clients?: readonly Client[];
  /** No setting changes its severity. */
  locked?: boolean;
  /** Its errors stay errors, whatever the settings, in a file that is meant for Agent Registry. */
  refusedByRegistry?: boolean;
  /** It is about what is sent, so it says nothing of what `trim` removes. */
  payloadOnly?: boolean;
  /** The ids of graver rules that its problems' `covers` silence too. */
  excuses?: readonly string[];
}

export interface Rule<Input> extends RuleInfo {
  check(input: Input, report: (problem: Problem) => void): void;
}
