import {
  closeSync,
  constants,
  type Dirent,
  existsSync,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { MAX_FILE_BYTES } from "../json/limits.js";
import { gitRecords } from "./git.js";
import { isJsonFile, isRunnerCredential } from "./names.js";
import type { Content, FileTree, Reader } from "./tree.js";

type Tracking = "file" | "link" | "untracked";

const JSON_PATHSPEC = ":(icase)*.json";
const GIT_FOLDERS = "**/.git/**";
const NEVER_SEARCHED = ["**/node_modules/**", GIT_FOLDERS];
/** The checkout's token lies there. */
const IN_GIT_FOLDER = /(^|[\\/])\.git([\\/]|$)/i;

/** The files on disk below one root, which is usually a git repository's. */
export class Workspace implements FileTree {
  readonly root: string;
  readonly isRepository: boolean;
  #jsonFiles?: Promise<Map<string, Tracking>>;
  #listed?: Map<string, Tracking>;

  constructor(root: string) {
    this.root = realpathSync.native(root);
    this.isRepository = existsSync(join(root, ".git"));
  }

  /** The repository that holds `folder`. Outside any, the nearest folder with a config, or `folder` itself. */
  static around(folder: string): Workspace {
    const folders = [folder];
    for (let at = folder; dirname(at) !== at; at = dirname(at)) folders.push(dirname(at));
    const holding = (name: string): string | undefined => folders.find((at) => existsSync(join(at, name)));
    return new Workspace(holding(".git") ?? holding("specgate.yml") ?? holding("specgate.yaml") ?? folder);
  }

  /** The name that reports give to a path that was typed relative to the current folder. */
  pathOf(typed: string): string {
    const path = existsSync(typed) ? typed : typed.replaceAll("\\", "/");
    return relative(this.root, resolve(path)).replaceAll(sep, "/");
  }

  /** Lets git work while something else does. Its failure is told when the list is asked for. */
  startListing(): void {
    this.#listing().catch(() => {});
  }

  async listJson(): Promise<string[]> {
    this.#listed = await this.#listing();
    return [...this.#listed.keys()];
  }

  async glob(patterns: readonly string[], caseSensitiveMatch = true): Promise<string[]> {
    const { globSync } = await import("tinyglobby");
    return globSync(patterns, {
      cwd: this.root,
      dot: true,
      ignore: patterns.some((pattern) => pattern.includes("node_modules")) ? [GIT_FOLDERS] : NEVER_SEARCHED,
      expandDirectories: false,
      caseSensitiveMatch,
      fs: { readdirSync: listLinksAsFiles as unknown as typeof readdirSync },
    });
  }

  topLevelNames(): string[] {
    return readdirSync(this.root);
  }

  kindOf(path: string): "file" | "folder" | undefined {
    const absolute = resolve(this.root, path);
    try {
      const stats = lstatSync(absolute);
      // A link counts as a file even when it leads nowhere, so that reading it gives the reason.
      const target = stats.isSymbolicLink() && existsSync(absolute) ? statSync(absolute) : stats;
      return target.isDirectory() ? "folder" : "file";
    } catch {
      return undefined;
    }
  }

  realPathOf(path: string): string {
    const absolute = resolve(this.root, path);
    const real = existsSync(absolute) ? this.pathOf(realpathSync.native(absolute)) : path;
    return isOutside(real) ? path : real;
  }

  async open(): Promise<Reader> {
    return (path) => this.read(path);
  }

  read(path: string): Content {
    try {
      // Git would list a link as a link, and nothing that lies behind one.
      const isPlain = this.#listed?.get(path) === "file";
      const real = isPlain ? this.root + sep + path : realpathSync.native(resolve(this.root, path));
      const inside = real.startsWith(this.root + sep) ? real.slice(this.root.length + 1) : relative(this.root, real);
      // A path that is itself outside can only have been typed on the command line.
      if (isOutside(inside) && !isOutside(path)) return "outside";
      if (IN_GIT_FOLDER.test(inside) || isRunnerCredential(inside)) return "private";
      return readWithinLimit(real);
    } catch (error) {
      return /^(ENOENT|ENOTDIR|ELOOP)$/.test((error as NodeJS.ErrnoException).code ?? "") ? "missing" : "denied";
    }
  }

  async untracked(): Promise<string[]> {
    return [...(await this.#listing())].filter(([, tracking]) => tracking === "untracked").map(([path]) => path);
  }

  /** Those of the paths that are not plain files in git's index. */
  async unseen(paths: readonly string[]): Promise<Set<string>> {
    const trackingOf = await this.tracking(paths);
    return new Set(paths.filter((path) => trackingOf(path) !== "file"));
  }

  async tracking(paths: readonly string[]): Promise<(path: string) => Tracking> {
    const hasOthers = this.isRepository && !paths.every(isJsonFile);
    const known = await (hasOthers ? this.#listWithGit("--cached") : this.#listing());
    return (path) => known.get(path) ?? "untracked";
  }

  #listing(): Promise<Map<string, Tracking>> {
    this.#jsonFiles ??= this.isRepository
      ? this.#listWithGit("--cached", "--others", "--exclude-standard", "--", JSON_PATHSPEC, ":(icase)specgate.y*ml")
      : this.#listWithoutGit();
    return this.#jsonFiles;
  }

  async #listWithGit(...args: string[]): Promise<Map<string, Tracking>> {
    const records = await gitRecords(this.root, "ls-files", "-z", "-t", "--stage", ...args);
    // "? path", or "H mode id stage<tab>path".
    return new Map(
      records.map((record): [string, Tracking] =>
        record.startsWith("?")
          ? [record.slice(2), "untracked"]
          : [record.slice(record.indexOf("\t") + 1), record.startsWith("120000", 2) ? "link" : "file"],
      ),
    );
  }

  async #listWithoutGit(): Promise<Map<string, Tracking>> {
    const paths = await this.glob(["**/*.json"], false);
    return new Map(paths.map((path) => [path, "untracked"]));
  }
}

/** As git sees them. tinyglobby would either walk a link, which could lead anywhere, or leave it out without a word. */
function listLinksAsFiles(folder: string): Dirent[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  for (const entry of entries) if (entry.isSymbolicLink()) entry.isFile = (): boolean => true;
  return entries;
}

/** Opened without blocking, since a named pipe would wait for a writer. */
function readWithinLimit(path: string): Content {
  const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(file);
    if (!stats.isFile()) return "folder";
    if (stats.size > MAX_FILE_BYTES) return "too-large";
    const bytes = Buffer.allocUnsafe(stats.size);
    return bytes.subarray(0, readSync(file, bytes));
  } finally {
    closeSync(file);
  }
}

function isOutside(path: string): boolean {
  return isAbsolute(path) || /^\.\.([\\/]|$)/.test(path);
}
