import { execFile } from "node:child_process";
import { UserError } from "../specs/common/user-error.js";
import { clip } from "../specs/common/words.js";

const NO_GIT = "git is not installed, or not on the PATH. Install it, or name each file to check.";

/** Runs git in `root`. A failure is a UserError that quotes git's own reason. */
export function gitBytes(root: string, args: readonly string[], input?: string): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const env = { ...process.env, GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0" };
    const options = { cwd: root, env, encoding: "buffer", maxBuffer: 2 ** 30, timeout: 120_000 } as const;
    const child = execFile("git", args, options, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      const reason = error.code === "ENOENT" ? NO_GIT : clip(stderr.toString().trim(), 300);
      reject(new UserError(`"git ${args[0]}" failed. ${reason}`.trim()));
    });
    // A git that exits before reading its input has already said why.
    child.stdin?.on("error", () => {}).end(input);
  });
}

export async function git(root: string, ...args: string[]): Promise<string> {
  return (await gitBytes(root, args)).toString().replace(/\n$/, "");
}

/** For a question to which git answers "no" by failing. */
export function askGit(root: string, ...args: string[]): Promise<string | undefined> {
  return git(root, ...args).catch(() => undefined);
}

/** The records of a command that was given -z. */
export async function gitRecords(root: string, ...args: string[]): Promise<string[]> {
  return (await git(root, ...args)).split("\0").slice(0, -1);
}
