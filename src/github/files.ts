import { createHash } from "node:crypto";
import pMap from "p-map";
import { UserError } from "../specs/common/user-error.js";
import { quote } from "../specs/common/words.js";
import { inBatches } from "./batches.js";
import { CONCURRENCY, type GitHub, send, tryGraphql } from "./client.js";
import { listTree } from "./commits.js";
import { GitHubError, type Task } from "./failure.js";

export type FileContent = Uint8Array | "missing" | "too-large";

interface Blob {
  path: string;
  blobId: string;
  size: number;
  /** GitHub's reading of the bytes. It can be cut short, or converted from another encoding. */
  text?: string | null;
}

type Found = Blob | "missing";

const BATCH_SIZE = 100;
const BLOB_FIELDS = "... on Blob { blobId: oid size: byteSize text }";

/** The id that git gives these bytes, in the hash that `likeId` was made with. */
export function blobIdOf(bytes: Uint8Array, likeId: string): string {
  const hash = createHash(likeId.length === 64 ? "sha256" : "sha1");
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** The exact bytes of each file, in the order asked. Those of a symlink are its target's path; a folder is "missing". */
export async function readFiles(
  github: GitHub,
  commit: string,
  paths: readonly string[],
  maxBytes: number,
): Promise<FileContent[]> {
  let index: ReturnType<typeof indexTree> | undefined;
  const findInTree = async (batch: readonly string[]): Promise<Found[]> => {
    index ??= indexTree(github, commit);
    return batch.map(await index);
  };
  const found = await pMap(
    inBatches(paths, BATCH_SIZE),
    async (batch) => (await findByGraphql(github, commit, batch)) ?? findInTree(batch),
    { concurrency: CONCURRENCY },
  );
  return pMap(found.flat(), (blob) => contentOf(github, blob, maxBytes), { concurrency: CONCURRENCY });
}

async function findByGraphql(github: GitHub, commit: string, batch: readonly string[]): Promise<Found[] | undefined> {
  // A commit that GitHub does not have would make its files look missing, so the commit is asked for too.
  const expressions = [...batch.map((path) => `${commit}:${path}`), commit];
  const parameters = expressions.map((_, index) => `$e${index}: String!`).join(", ");
  const fields = expressions.map((_, index) => `e${index}: object(expression: $e${index}) { ${BLOB_FIELDS} }`);
  const data = await tryGraphql<{ repository: Record<string, Omit<Blob, "path"> | null> | null }>(
    github,
    `query($owner: String!, $repo: String!, ${parameters}) {
      repository(owner: $owner, name: $repo) { ${fields.join("\n")} }
    }`,
    {
      owner: github.owner,
      repo: github.repo,
      ...Object.fromEntries(expressions.map((expression, index) => [`e${index}`, expression])),
    },
  );
  const objects = expressions.map((_, index) => data?.repository?.[`e${index}`]);
  if (!objects.at(-1)) return undefined;
  return batch.map((path, index) => (objects[index]?.blobId ? { ...objects[index], path } : "missing"));
}

/** The contents endpoint would not do, for it follows symlinks. */
async function indexTree(github: GitHub, commit: string): Promise<(path: string) => Found> {
  const { entries, complete } = await listTree(github, commit);
  const blobs = new Map(entries.map((entry) => [entry.path, entry]));
  return (path) => {
    if (blobs.has(path) || complete) return blobs.get(path) ?? "missing";
    throw new UserError(
      `Could not read ${quote(path)}: GitHub's GraphQL API failed, and commit ${commit} has too many files to list. Run the job again.`,
    );
  };
}

async function contentOf(github: GitHub, blob: Found, maxBytes: number): Promise<FileContent> {
  if (blob === "missing") return blob;
  if (blob.size > maxBytes) return "too-large";
  const isExact = (bytes: Uint8Array): boolean => blobIdOf(bytes, blob.blobId) === blob.blobId;
  const fromText = Buffer.from(blob.text ?? "");
  if (isExact(fromText)) return fromText;

  const task: Task = { goal: `read ${quote(blob.path)}`, permission: "contents: read" };
  const { data } = await send(github, task, (rest, scope) => rest.git.getBlob({ ...scope, file_sha: blob.blobId }));
  const bytes = Buffer.from(data.content, "base64");
  if (isExact(bytes)) return bytes;
  throw new GitHubError(task, { kind: "outage", detail: "it sent other bytes than those of the commit" });
}
