import { randomUUID } from "node:crypto";
import { existsSync, realpathSync, rmSync, statSync } from "node:fs";
import { chmod, chown, mkdir, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { createPatch } from "diff";
import { defuse } from "../report/log-safety.js";
import { isFitToShow } from "../specs/common/credentials.js";
import { UserError } from "../specs/common/user-error.js";
import { printable, quote, UNPRINTABLE } from "../specs/common/words.js";

/** Replaces a file whole or not at all, through a link if it is one, and keeps its mode and owner. */
export async function replaceFile(path: string, text: string): Promise<void> {
  const old = existsSync(path) ? statSync(path) : undefined;
  const target = old ? realpathSync(path) : path;
  const draft = join(dirname(target), `.specgate-${randomUUID()}`);
  try {
    await mkdir(dirname(target), { recursive: true });
    await writeFile(draft, text, { flag: "wx", flush: true, mode: old?.mode });
    if (old) await chmod(draft, old.mode);
    // Root, as in a container, would otherwise take the file from its owner.
    if (old && process.getuid?.() === 0) await chown(draft, old.uid, old.gid);
    await rename(draft, target);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`${quote(path)} cannot be written (${code}). Check that its folder is writable, and has room.`);
  }
}

export function showDiff(path: string, before: string, after: string): string {
  const name = printable(path);
  if (!isFitToShow(before)) return `${name} would change. It holds a credential, so the diff is not shown.`;
  const patch = createPatch(name, before, after, undefined, undefined, { context: 3, timeout: 5000 });
  if (patch === undefined) return `${name} would change in too many places to show.`;
  const body = patch.slice(patch.indexOf("--- ")).replace(/\n$/, "");
  return defuse(body.replace(UNPRINTABLE, (found) => (/[\t\n\r\ufeff]/.test(found) ? found : printable(found))));
}
