import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { pretty } from "./specs.js";

const BUNDLE = fileURLToPath(new URL("../../dist/cli/index.js", import.meta.url));

/** A temporary folder with these files, removed when the test ends. An object is saved as JSON. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "specgate-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(
      join(folder, path),
      typeof content === "string" || Buffer.isBuffer(content) ? content : pretty(content),
    );
  }
  return folder;
}

/** Runs the bundle as a user would, with a bare environment. */
export function specgate(cwd, args, { env = {}, nodeFlags = [] } = {}) {
  const options = { cwd, env: { PATH: process.env.PATH, ...env }, maxBuffer: 2 ** 28, timeout: 50_000 };
  return new Promise((resolve) => {
    execFile(process.execPath, [...nodeFlags, BUNDLE, ...args], options, (error, stdout, stderr) =>
      resolve({ exitCode: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}
