import { posix } from "node:path";
import { matcherFor } from "../config/settings.js";
import { isJsonFile } from "../gate/names.js";
import type { Content, FileTree, Reader } from "../gate/tree.js";
import { MAX_FILE_BYTES } from "../json/limits.js";
import { UserError } from "../specs/common/user-error.js";
import type { GitHub } from "./client.js";
import { listTree } from "./commits.js";
import { blobIdOf, readFiles } from "./files.js";

const MAX_LINK_HOPS = 8;

export interface CommitTree extends FileTree {
  isLink(path: string): boolean;
}

/** Files of one commit, fetched in bulk. A link reads as the path that it holds. */
export async function openRemoteCommit(github: GitHub, commit: string, paths: readonly string[]): Promise<Reader> {
  const unique = [...new Set(paths)];
  const contents = await readFiles(github, commit, unique, MAX_FILE_BYTES);
  const byPath = new Map(
    contents.map((bytes, index) => [unique[index], typeof bytes === "string" ? bytes : Buffer.from(bytes)]),
  );
  return (path) => byPath.get(path) ?? "missing";
}

/** A commit that is not checked out, read as data. `nearby` may have the same bytes, which saves fetching them. */
export async function commitTree(github: GitHub, commit: string, nearby: Reader): Promise<CommitTree> {
  const { entries, complete } = await listTree(github, commit);
  if (!complete) {
    throw new UserError(
      "The repository is too large for GitHub to list. Run on pull_request, with its default checkout.",
    );
  }
  const files = new Map(entries.map((entry) => [entry.path, entry]));
  const paths = [...files.keys()];
  const isLink = (path: string): boolean => files.get(path)?.isSymlink === true;

  function localCopy(path: string): Content | undefined {
    const blobId = files.get(path)?.blobId;
    if (!blobId) return "missing";
    const content = nearby(path);
    return typeof content !== "string" && blobIdOf(content, blobId) === blobId ? content : undefined;
  }

  async function open(wanted: readonly string[], hops = 0): Promise<Reader> {
    const local = new Map(wanted.map((path) => [path, localCopy(path)]));
    const remote = await openRemoteCommit(
      github,
      commit,
      wanted.filter((path) => !local.get(path)),
    );
    const links = wanted.filter(isLink);
    const targets = new Map(links.map((path) => [path, targetOf(path, String(remote(path)))]));
    const inside = [...targets.values()].filter((target) => target !== undefined);
    const followed: Reader = inside.length > 0 && hops < MAX_LINK_HOPS ? await open(inside, hops + 1) : () => "missing";
    return (path) => {
      if (!targets.has(path)) return local.get(path) ?? remote(path);
      const target = targets.get(path);
      return target === undefined ? "outside" : followed(target);
    };
  }

  return {
    listJson: async () => paths.filter(isJsonFile),
    glob: async (patterns) => paths.filter(await matcherFor(patterns)),
    topLevelNames: () => paths.filter((path) => !path.includes("/")),
    kindOf: (path) =>
      files.has(path) ? "file" : paths.some((each) => each.startsWith(`${path}/`)) ? "folder" : undefined,
    open,
    isLink,
  };
}

function targetOf(link: string, written: string): string | undefined {
  const target = posix.join(posix.dirname(link), written);
  return posix.isAbsolute(written) || target.startsWith("../") ? undefined : target;
}
