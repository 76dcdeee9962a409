import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { pullToolsFromCommand } from "../../src/live/pull-command.js";
import { smallCommand, tool } from "../support/peers/small-mcp.js";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test("the server gets the user's environment, less the registry's token", async () => {
  vi.stubEnv("DATABASE_URL", "set");
  vi.stubEnv("SPECGATE_REGISTRY_TOKEN", "set");
  const { tools } = await pullToolsFromCommand(smallCommand("environment"));
  expect(tools).toContainEqual(tool("DATABASE_URL"));
  expect(tools).not.toContainEqual(tool("SPECGATE_REGISTRY_TOKEN"));
});

test("a crash shows the exit code and the end of stderr, without colours or credentials", async () => {
  const { message } = await pullToolsFromCommand(smallCommand("crash")).catch((error) => error);
  expect(message).toContain("exited with code 3");
  expect(message).toContain("\nIts stderr ended with:\n  | step 32\n");
  expect(message.split("\n").at(-1)).toBe("  | No database at postgres://[redacted]@db");
});

test.each([
  [join(import.meta.dirname, "absent"), "was not found"],
  [import.meta.dirname, "cannot be run"],
  [join(import.meta.filename, "below-a-file"), "cannot be run"],
  ["", "is empty"],
])("a command that does not start: %#", async (command, words) => {
  await expect(pullToolsFromCommand({ command, args: [] })).rejects.toThrow(words);
});

describe("a stubborn server and its child end", () => {
  function stubborn(behaviour) {
    const folder = mkdtempSync(join(tmpdir(), "specgate-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const pidFile = join(folder, "pids");
    const pids = () => JSON.parse(readFileSync(pidFile, "utf8"));
    // An orphan that has ended stays listed, as "Z", until something reaps it.
    const isRunning = (pid) => /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", `${pid}`]).stdout.toString());
    return { source: smallCommand(behaviour, { pidFile }), running: () => pids().filter(isRunning) };
  }

  test("after a pull, which leaves no listener behind", async () => {
    const listeners = () => ["exit", "SIGINT", "SIGTERM"].map((event) => process.listenerCount(event));
    const before = listeners();
    const { source, running } = stubborn("paging");
    expect((await pullToolsFromCommand(source)).tools).toHaveLength(3);
    expect(running()).toEqual([]);
    expect(listeners()).toEqual(before);
  });

  test.each(["SIGINT", "SIGTERM"])("on %s, which then takes its course", async (signal) => {
    const kill = process.kill.bind(process);
    const spy = vi.spyOn(process, "kill").mockImplementation((pid, sent) => pid === process.pid || kill(pid, sent));
    const { source, running } = stubborn("hang");
    const pulling = pullToolsFromCommand(source);
    const interrupt = process.listeners(signal).at(-1);
    await vi.waitFor(() => expect(running()).toHaveLength(2), { timeout: 30_000 });
    interrupt(signal);
    await expect(pulling).rejects.toThrow("was ended by SIGKILL");
    expect(running()).toEqual([]);
    expect(spy).toHaveBeenLastCalledWith(process.pid, signal);
  });
});
