import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";

const GRACE_MS = 500;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const WINDOWS = process.platform === "win32";

export interface ProcessGroup {
  child: ChildProcessWithoutNullStreams;
  /** Ends the child and all that it started. It may be called again. */
  stop(): Promise<void>;
}

/**
 * Starts a command in a process group of its own, since a launcher such as npx does not pass signals on. The terminal's
 * Ctrl-C no longer reaches that group, so a signal to this process stops it first, and then takes its course.
 */
export function startGroup(command: string, args: readonly string[], env: NodeJS.ProcessEnv): ProcessGroup {
  const child = spawn(command, args, { env, detached: !WINDOWS, windowsHide: true });
  const closed = new Promise((resolve) => child.once("close", resolve));
  const closedOrLate = (): Promise<unknown> => Promise.race([closed, delay(GRACE_MS, undefined, { ref: false })]);
  const kill = (): void => signalGroup(child.pid, "SIGKILL");
  let interruption: NodeJS.Signals | undefined;
  let stopping: Promise<void> | undefined;

  function interrupt(signal: NodeJS.Signals): void {
    interruption = signal;
    void stop();
  }

  function stop(): Promise<void> {
    stopping ??= escalate();
    return stopping;
  }

  /** MCP's order: close the input, then SIGTERM, then SIGKILL. */
  async function escalate(): Promise<void> {
    child.stdin.end();
    await closedOrLate();
    signalGroup(child.pid, "SIGTERM");
    await closedOrLate();
    kill();
    await closedOrLate();
    // A daemon that left the group may still hold the pipes.
    for (const pipe of child.stdio) pipe?.destroy();
    process.off("exit", kill);
    for (const signal of SIGNALS) process.off(signal, interrupt);
    if (interruption) process.kill(process.pid, interruption);
  }

  process.on("exit", kill);
  for (const signal of SIGNALS) process.on(signal, interrupt);
  return { child, stop };
}

function signalGroup(pid: number | undefined, signal: NodeJS.Signals): void {
  if (pid === undefined) return;
  try {
    if (WINDOWS) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
    else process.kill(-pid, signal);
  } catch {
    // The group is gone already.
  }
}
