import { globsAmong, isAtOrBelow, matcherFor, type Settings } from "../config/settings.js";
import type { SpecKind } from "../specs/recognise.js";
import { isForeign, isInTestFolder, isRunnerCredential, namingOf } from "./names.js";
import type { FileTree } from "./tree.js";

/** A file that may be a spec. */
export interface Candidate {
  path: string;
  /** `user`: named or globbed. `name`: called what only specs are called. `content`: its content has to decide. */
  chosenBy: "user" | "name" | "content";
  namedAs?: SpecKind;
  /** Why it is left out all the same. */
  skipReason?: string;
}

export interface Discovery {
  /** Sorted by path. */
  candidates: Candidate[];
  /** Works for a file that is gone too. */
  classify(path: string): Candidate | undefined;
  /** The user's paths and globs that match nothing. */
  unmatched: string[];
}

interface Entry {
  text: string;
  kind: "file" | "folder" | "glob";
  matches(path: string): boolean;
}

/**
 * `typed` are the command line's paths. A file among them is always checked. A folder narrows the search to it, and if
 * the config's `files` has nothing there, is searched by name. `within` narrows the search and does no more.
 */
export async function discover(tree: FileTree, settings: Settings, typed: string[], within = ""): Promise<Discovery> {
  const given = await toEntries(tree, typed);
  const configured = await toEntries(tree, settings.files ?? []);
  const isTyped = given.length > 0;
  const folders = isTyped ? textsOf(given, "folder") : [within];
  const paths = await listPaths(tree, folders.length > 0 ? [...given, ...configured] : given, folders.length > 0);
  const holdsConfigured = (folder: string): boolean =>
    paths.some((path) => isAtOrBelow(path, folder) && configured.some(({ matches }) => matches(path)));
  const searchedByName = folders.filter((folder) => !settings.files || (isTyped && !holdsConfigured(folder)));
  const namedFiles = new Set(textsOf(given, "file"));
  const givenGlobs = given.filter(({ kind }) => kind === "glob");

  function choose(path: string): Candidate | undefined {
    if (givenGlobs.some(({ matches }) => matches(path))) return chosenByUser(path);
    if (!folders.some((folder) => isAtOrBelow(path, folder))) return undefined;
    const entries = configured.filter(({ matches }) => matches(path));
    if (entries.some(({ kind }) => kind !== "folder")) return chosenByUser(path);
    const folder = entries[0]?.text ?? searchedByName.find((each) => isAtOrBelow(path, each));
    return folder === undefined ? undefined : chosenByName(path, folder);
  }

  function classify(path: string): Candidate | undefined {
    if (namedFiles.has(path)) return chosenByUser(path);
    const candidate = choose(path);
    return candidate && settings.isIgnored(path) ? { ...candidate, skipReason: 'It matches "ignore".' } : candidate;
  }

  const candidates = paths.flatMap((path) => classify(path) ?? []);
  // From a subfolder, the config's entries for other folders are not expected to match.
  const expected = isTyped || within !== "" ? given : configured;
  const unmatched = expected
    .filter(({ kind, matches }) => kind !== "file" && !candidates.some(({ path }) => matches(path)))
    .map(({ text }) => text);
  return { candidates, classify, unmatched };
}

/** Whatever either would check. */
export function unite(a: Discovery, b: Discovery): Discovery {
  function classify(path: string): Candidate | undefined {
    const both = [a.classify(path), b.classify(path)];
    return both.find((candidate) => candidate && !candidate.skipReason) ?? both[0] ?? both[1];
  }
  const paths = [...new Set([...a.candidates, ...b.candidates].map(({ path }) => path))].sort();
  return { candidates: paths.flatMap((path) => classify(path) ?? []), classify, unmatched: [] };
}

function textsOf(entries: Entry[], kind: Entry["kind"]): string[] {
  return entries.filter((entry) => entry.kind === kind).map(({ text }) => text);
}

function toEntries(tree: FileTree, texts: readonly string[]): Promise<Entry[]> {
  return Promise.all(
    texts.map(async (text): Promise<Entry> => {
      const found = tree.kindOf(text);
      // A folder that is named like a spec is taken for one, and reported.
      const kind = found === "folder" && namingOf(text) ? "file" : (found ?? "glob");
      return { text, kind, matches: kind === "glob" ? await matcherFor([text]) : (path) => isAtOrBelow(path, text) };
    }),
  );
}

/** Naming single files needs no listing, which is most of the time in a large repository. */
async function listPaths(tree: FileTree, entries: Entry[], searchesFolders: boolean): Promise<string[]> {
  const globs = globsAmong(textsOf(entries, "glob"));
  const listed = searchesFolders || globs.length > 0 ? await tree.listJson() : [];
  const mayMatter = listed.filter((path) => (globs.length > 0 || namingOf(path) !== undefined) && !isForeign(path));
  // A folder that the user named may hold only build outputs: where git lists no spec, what it ignores is searched.
  const unlisted = textsOf(entries, "folder").filter(
    (folder) => !mayMatter.some((path) => isAtOrBelow(path, folder) && namingOf(path)),
  );
  const patterns = [...globs, ...unlisted.map(jsonBelow)];
  const globbed = patterns.length > 0 ? await tree.glob(patterns) : [];
  return [
    ...new Set([...textsOf(entries, "file"), ...mayMatter, ...globbed.filter((path) => !isRunnerCredential(path))]),
  ].sort();
}

function jsonBelow(folder: string): string {
  return `${folder.replace(/[!()*+?@[\]{|}]/g, "\\$&") || "."}/**/*.[jJ][sS][oO][nN]`;
}

function chosenByUser(path: string): Candidate {
  return { path, chosenBy: "user", namedAs: namingOf(path)?.kind };
}

/** A test folder counts only below the folder that is searched: whoever names one means it. */
function chosenByName(path: string, folder: string): Candidate | undefined {
  const naming = namingOf(path);
  const below = path.slice(folder.length);
  if (!naming || isForeign(below)) return undefined;
  const skipReason = isInTestFolder(below) ? "It lies in a test or fixture folder." : undefined;
  return { path, chosenBy: naming.isCertain ? "name" : "content", namedAs: naming.kind, skipReason };
}
