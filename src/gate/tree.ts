import type { Unreadable } from "../specs/repository/rules/unreadable-file.js";

export type Content = Buffer | Unreadable;
export type Reader = (path: string) => Content;

/** The files under judgement. Paths start at the repository's root, and have forward slashes. */
export interface FileTree {
  /** Every JSON file that git does not ignore. */
  listJson(): Promise<readonly string[]>;
  /** Every file that a glob matches, ignored ones too. */
  glob(patterns: readonly string[]): Promise<string[]>;
  topLevelNames(): string[];
  kindOf(path: string): "file" | "folder" | undefined;
  /** Where a link leads, for a tree that can tell at no cost. */
  realPathOf?(path: string): string;
  /** Fetches in bulk what has to be fetched. A file on disk is read only when it is asked for. */
  open(paths: readonly string[]): Promise<Reader>;
}

export interface FileChange {
  path: string;
  previousPath?: string;
  status: "added" | "modified" | "removed" | "renamed";
}

/** The version that a change would replace. */
export interface Baseline {
  changes: ReadonlyMap<string, FileChange>;
  /** False when `changes` may lack some: then every spec counts as changed. */
  isComplete: boolean;
  /** Those of the paths whose changes git cannot show: untracked files and links. */
  unseen(paths: readonly string[]): Promise<Set<string>>;
  /** Throws a UserError when the base cannot be read. */
  open(paths: readonly string[]): Promise<Reader>;
}
