import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { createPatch } from "diff";
import writeFileAtomic from "write-file-atomic";
import { defuse } from "../report/log-safety.js";
import { isFitToShow } from "../specs/common/credentials.js";
import { printable, UNPRINTABLE } from "../specs/common/words.js";

/** Replaces a file whole or not at all, through a link if it is one, and keeps its mode. */
export async function replaceFile(path: string, text: string): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  await writeFileAtomic(path, text);
}

export function showDiff(path: string, before: string, after: string): string {
  const name = printable(path);
  if (!isFitToShow(before)) return `${name} would change. It holds a credential, so the diff is not shown.`;
  const patch = createPatch(name, before, after, undefined, undefined, { context: 3, timeout: 5000 });
  if (patch === undefined) return `${name} would change in too many places to show.`;
  const body = patch.slice(patch.indexOf("--- ")).trimEnd();
  return defuse(body.replace(UNPRINTABLE, (found) => (/[\t\n\r\ufeff]/.test(found) ? found : printable(found))));
}
