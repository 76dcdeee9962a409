import { digest } from "../names.js";

/**
 * Who registered a service, and from which file. It lives in the service's description, so it is stored data: every
 * later release must read this form. One that changes the meaning of a field takes a new version number.
 */
export interface Mark {
  /** In lower case, as GitHub ignores case. */
  repository: string;
  /** As `markedPath` gives it. */
  path: string;
  /** Whether git tracked the file. Only then does its absence from the tree mean that it is gone. */
  tracked: boolean;
  /** The repository that the service was adopted from, which therefore cannot adopt it back. */
  adoptedFrom?: string;
}

const MAX_DESCRIPTION_BYTES = 2048;
const MAX_PATH_BYTES = 1024;
const MARK = /\[specgate:v(\d+) (\{(?:"(?:[^"\\]|\\.)*"|[^"{}])*\})?/;

/** A path too long for a description is stood for by its start and a digest. */
export function markedPath(path: string): string {
  const fits = Buffer.byteLength(JSON.stringify(path)) <= MAX_PATH_BYTES;
  return fits ? path : `${fit(path, 128)}#${digest(32, path)}`;
}

/** The service's description: the spec's own words, then the mark. */
export function describe(summary: string, id: string, { repository, path, tracked, adoptedFrom }: Mark): string {
  const mark = `[specgate:v1 ${JSON.stringify({ id, repository, path, tracked, adoptedFrom })}]`;
  const room = MAX_DESCRIPTION_BYTES - Buffer.byteLength(mark) - 2;
  // The first mark is the one that counts, so the spec's words must not hold one.
  return `${fit(summary.replaceAll("[specgate:", "[specgate "), room)}\n\n${mark}`.trimStart();
}

/** A mark holds its service's id, so a description that was copied to another service does not make that one ours. */
export function readMark(description: string, serviceId: string): Mark | "newer" | undefined {
  const [, version, json = ""] = MARK.exec(description) ?? [];
  if (version === undefined) return undefined;
  if (version !== "1") return "newer";
  try {
    const { id, repository, path, tracked, adoptedFrom } = JSON.parse(json);
    if (id !== serviceId || typeof path !== "string") return undefined;
    return {
      repository: repository.toLowerCase(),
      path,
      tracked: tracked === true,
      adoptedFrom: adoptedFrom?.toLowerCase(),
    };
  } catch {
    return undefined;
  }
}

/** One line of at most `bytes` in UTF-8. Whether the registry counts bytes or characters is not known. */
export function fit(text: string, bytes: number): string {
  const line = Buffer.from(text.replace(/[\s\p{Cc}]+/gu, " ").trim());
  if (line.length <= bytes) return line.toString();
  // A streaming decoder holds back a character that the cut has split.
  const start = new TextDecoder().decode(line.subarray(0, bytes - Buffer.byteLength("…")), { stream: true });
  return `${start.trimEnd()}…`;
}
