import { stripVTControlCharacters } from "node:util";
import type { Transport } from "@modelcontextprotocol/client";
import { redact } from "../specs/common/credentials.js";
import { UserError } from "../specs/common/user-error.js";
import { clip, quote } from "../specs/common/words.js";
import { commandTransport } from "./command-transport.js";
import { explainMcpFailure } from "./mcp-failure.js";
import { listTools, type PulledTools } from "./mcp-session.js";
import { startGroup } from "./process-group.js";

const KEPT_CHARACTERS = 20_000;
const SHOWN_LINES = 20;

/** Starts a stdio server, lists its tools and ends it. Only the CLI imports this: the action starts no command. */
export async function pullToolsFromCommand(
  { command, args }: { command: string; args: readonly string[] },
  { timeoutMs }: { timeoutMs?: number } = {},
): Promise<PulledTools> {
  if (command === "") throw new UserError('The command is empty. Give the one that starts the server after "--".');
  // The arguments may hold a secret.
  const name = `The command ${quote(command)}`;
  // The server runs as it would from the user's shell, less the one secret that is meant for specgate.
  const { SPECGATE_REGISTRY_TOKEN, ...env } = process.env;
  let stderr = "";

  function open(abandon: (error: UserError) => void): Transport {
    const group = startGroup(command, args, env);
    stderr = "";
    group.child.stderr.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-KEPT_CHARACTERS);
    });
    return commandTransport(group, name, abandon);
  }

  try {
    return await listTools({ name, open }, timeoutMs);
  } catch (error) {
    throw startError(error, name) ?? new UserError(explainMcpFailure(error, name).message + tailOf(stderr));
  }
}

function startError(error: unknown, name: string): UserError | undefined {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!syscall?.startsWith("spawn")) return undefined;
  const why = code === "ENOENT" ? "was not found. Check its spelling" : "cannot be run. Check its path and permissions";
  const forScripts = process.platform === "win32" ? ' Put "cmd /c" before a script such as npx.' : "";
  return new UserError(`${name} ${why}.${forScripts}`);
}

function tailOf(stderr: string): string {
  // Cutting may have left half a credential, which would not be recognised.
  const whole = stderr.length < KEPT_CHARACTERS ? stderr : stderr.replace(/^\S+/, "");
  const lines = redact(stripVTControlCharacters(whole))
    .split(/\r?\n/)
    .filter((line) => line.trim() !== "");
  const shown = lines.slice(-SHOWN_LINES).map((line) => `\n  | ${clip(line, 300)}`);
  return shown.length > 0 ? `\nIts stderr ended with:${shown.join("")}` : "";
}
