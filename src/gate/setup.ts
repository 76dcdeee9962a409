import { type Config, isDefaultConfigName } from "../config/config.js";
import type { Options } from "../config/options.js";
import type { ParsedConfig } from "../config/parse.js";
import { mergeSettings, type Settings } from "../config/settings.js";
import { readDocument } from "../json/document.js";
import type { TrustedKeys } from "../specs/a2a/signature/jwks.js";
import { toFindings } from "../specs/common/judge.js";
import type { Problem, RuleInfo } from "../specs/common/rule.js";
import { UserError } from "../specs/common/user-error.js";
import { quote } from "../specs/common/words.js";
import { invalidConfig } from "../specs/repository/rules/invalid-config.js";
import { unreadableProblem } from "../specs/repository/rules/unreadable-file.js";
import type { FileReport } from "./report.js";
import type { FileTree, Reader } from "./tree.js";

/** A config as one version of the repository has it, with the keys that it names. */
export interface Setup {
  path: string;
  /** Absent when that version has no config. */
  parsed?: ParsedConfig;
  config: Config;
  settings: Settings;
  keys?: TrustedKeys;
  /** With any of these, nothing can be checked. */
  problems: Problem[];
}

type Source = { open(paths: readonly string[]): Promise<Reader> };

export function findConfigPath(tree: FileTree, { configPath }: Options): string | undefined {
  if (configPath !== undefined) {
    if (tree.kindOf(configPath)) return configPath;
    throw new UserError(`The config file ${quote(configPath)} does not exist.`);
  }
  const [path, second] = tree.topLevelNames().filter(isDefaultConfigName);
  if (second) throw new UserError(`There are two configs, ${path} and ${second}. Keep one of them.`);
  return path;
}

export async function loadSetup(source: Source, path: string | undefined, options: Options): Promise<Setup> {
  const content = path === undefined ? undefined : (await source.open([path]))(path);
  const parsed = Buffer.isBuffer(content) ? (await import("../config/parse.js")).parseConfig(content) : undefined;
  const problems = typeof content === "string" ? [unreadableProblem(content)] : [...(parsed?.problems ?? [])];
  const config = parsed?.config ?? {};
  const settings = await mergeSettings(config, options);
  const setup: Setup = { path: path ?? "specgate.yml", parsed, config, settings, problems };
  if (settings.jwks === undefined) return setup;
  try {
    return { ...setup, keys: await loadKeys(source, settings.jwks) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const remedy = 'Point "jwks" at a JSON Web Key Set of public keys.';
    return { ...setup, problems: [{ path: ["jwks"], message: error.message, remedy }] };
  }
}

async function loadKeys(source: Source, path: string): Promise<TrustedKeys> {
  const content = (await source.open([path]))(path);
  const json = typeof content === "string" ? undefined : readDocument(content).value;
  if (json === undefined) {
    throw new UserError(
      `The "jwks" file ${quote(path)} ${typeof content === "string" ? "cannot be read" : "is not JSON"}.`,
    );
  }
  return (await import("../specs/a2a/signature/jwks.js")).readJwks(json);
}

/** The config as a file with findings, or nothing when it has none. */
export function configReport(setup: Setup, more: [RuleInfo, Problem[]][] = []): FileReport[] {
  const { path, parsed, settings } = setup;
  const findings = [[invalidConfig, setup.problems] as const, ...more].flatMap(([rule, problems]) => {
    const placed = problems.map((problem) => ({
      range: parsed?.rangeOf(problem.path, problem.onKey) ?? { offset: 0, length: 0 },
      ...problem,
    }));
    return toFindings(rule, placed, settings.policyFor(path));
  });
  return findings.length === 0
    ? []
    : [{ path, format: "config", text: () => parsed?.text ?? "", findings, changes: [] }];
}
