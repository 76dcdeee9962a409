import { type Policy, REGISTRY_MAX_BYTES } from "../specs/common/policy.js";
import { type Config, normalisePath, type SpecSettings } from "./config.js";
import type { Options } from "./options.js";

export type Matcher = (path: string) => boolean;

/** The config and the options, merged. */
export interface Settings {
  /** Absent when specs are found by their names. */
  files?: string[];
  isIgnored: Matcher;
  jwks?: string;
  policyFor(path: string): Policy;
  isRegistered: Matcher;
}

export async function mergeSettings(config: Config, options: Options): Promise<Settings> {
  const [files, excluded] = splitNegated(options.files ?? config.files ?? []);
  const [ignored, kept] = splitNegated(options.ignore ?? config.ignore ?? []);
  const [isExcluded, isListed, isKept] = await Promise.all([
    matcherFor(excluded),
    matcherFor(ignored),
    matcherFor(kept),
  ]);
  const specs = await Promise.all(
    Object.entries(config.specs ?? {}).map(async ([glob, own]) => ({ matches: await matcherFor([glob]), own })),
  );
  // A laxer profile would let a pull request pass that Agent Registry then refuses.
  const profile = options.destination?.isGoogle ? "google" : (options.profile ?? config.profile ?? "google");
  const settingsOf = (path: string): SpecSettings[] =>
    specs.filter(({ matches }) => matches(path)).map(({ own }) => own);
  const isRegistered: Matcher = (path) => settingsOf(path).findLast((own) => "register" in own)?.register !== false;

  function policyFor(path: string): Policy {
    const matching = settingsOf(path);
    const { id, url, trim = false, register = true }: SpecSettings = Object.assign({}, ...matching);
    return {
      profile,
      maxBytes: config["max-bytes"] ?? (profile === "google" ? REGISTRY_MAX_BYTES : undefined),
      clients: config.clients ?? [],
      severities: new Map([config, ...matching].flatMap(({ rules = {} }) => Object.entries(rules))),
      vars: options.vars,
      trim,
      id,
      url,
      registering: register ? options.destination?.registering : undefined,
      isForGoogle: register && options.destination?.isGoogle,
    };
  }

  return {
    files: files.length > 0 ? files : undefined,
    isIgnored: (path) => isExcluded(path) || (isListed(path) && !isKept(path)),
    jwks: config.jwks && normalisePath(config.jwks),
    policyFor,
    isRegistered,
  };
}

/** An entry that begins with "!" is an exception to the others. */
function splitNegated(entries: readonly string[]): [plain: string[], negated: string[]] {
  const paths = entries.map(normalisePath);
  return [
    paths.filter((path) => !path.startsWith("!")),
    paths.filter((path) => path.startsWith("!")).map((path) => path.slice(1)),
  ];
}

/** Matches a path that a glob matches, and one that a plain entry names or holds, even if it has brackets in it. */
export async function matcherFor(entries: readonly string[]): Promise<Matcher> {
  const plain = entries.map(normalisePath);
  const globs = globsAmong(plain);
  const matchesGlob = globs.length > 0 ? (await import("picomatch")).default(globs, { dot: true }) : undefined;
  return (path) => plain.some((entry) => isAtOrBelow(path, entry)) || matchesGlob?.(path) === true;
}

/** The entries that are globs. Parentheses with no "|" in them belong to a name, as in "app/(api)/*.json". */
export function globsAmong(entries: readonly string[]): string[] {
  return entries
    .filter((entry) => /[*?[{(]/.test(entry))
    .map((glob) => glob.replace(/(?<![?*+@![])\(([^()|]*)\)/g, "[(]$1[)]"));
}

export function isAtOrBelow(path: string, folder: string): boolean {
  return folder === "" || (path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/"));
}
