import type { Profile } from "../specs/common/policy.js";
import type { Client, Severity } from "../specs/common/rule.js";

type RuleSettings = Record<string, Severity | "off">;

/** specgate.yml, once schemas/config.schema.json has accepted it. */
export interface Config {
  files?: string[];
  ignore?: string[];
  profile?: Profile;
  "max-bytes"?: number;
  clients?: Client[];
  jwks?: string;
  rules?: RuleSettings;
  specs?: Record<string, SpecSettings>;
}

export interface SpecSettings {
  id?: string;
  url?: string;
  trim?: boolean;
  register?: boolean;
  rules?: RuleSettings;
}

export function isDefaultConfigName(path: string): boolean {
  return /^specgate\.ya?ml$/i.test(path);
}

/** A path or glob as git would write it, whatever system it was typed on. */
export function normalisePath(path: string): string {
  return path
    .replaceAll("\\", "/")
    .replace(/^(!?)(?:\.\/)+/, "$1")
    .replace(/(?<=[^/])\/$|^\.$/, "");
}
