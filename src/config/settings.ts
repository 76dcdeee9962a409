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
  const settingsOf = await indexSpecSettings(config.specs ?? {});
  // A laxer profile would let a pull request pass that Agent Registry then refuses.
  const profile = options.destination?.isGoogle ? "google" : (options.profile ?? config.profile ?? "google");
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

/** Judges as `strictness` does, but takes from `services` what says where and how a spec is registered. */
export function withServicesOf(strictness: Settings, services: Settings): Settings {
  return {
    ...strictness,
    policyFor(path) {
      const { id, url, trim } = services.policyFor(path);
      return { ...strictness.policyFor(path), id, url, trim };
    },
  };
}

/** Each registered tool list has an entry of its own, so plain paths are looked up and only globs are tried. */
async function indexSpecSettings(specs: Record<string, SpecSettings>): Promise<(path: string) => SpecSettings[]> {
  const entries = Object.entries(specs).map(([key, own], order) => ({ key: normalisePath(key), own, order }));
  if (entries.length === 0) return () => [];
  const byKey = new Map(entries.map((entry) => [entry.key, entry]));
  const globs = await Promise.all(
    entries
      .filter(({ key }) => globsAmong([key]).length > 0)
      .map(async (entry) => ({ entry, matches: await matcherFor([entry.key]) })),
  );
  return (path) => {
    const selves = ["", ...path.split("/").map((_, depth, parts) => parts.slice(0, depth + 1).join("/"))];
    const matching = new Set([
      ...selves.flatMap((key) => byKey.get(key) ?? []),
      ...globs.flatMap(({ entry, matches }) => (matches(path) ? entry : [])),
    ]);
    return [...matching].sort((a, b) => a.order - b.order).map(({ own }) => own);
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
