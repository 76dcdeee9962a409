import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../../dist/cli/index.js", import.meta.url));

const REPORT_MEMORY = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

/** Runs Node with a bare environment. A run that ends otherwise than expected has measured something else. */
export async function node(cwd, args, { exitCode = 0, env } = {}) {
  const child = spawn(process.execPath, args, {
    cwd,
    env: { PATH: process.env.PATH, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  child.stdout.resume();
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
  if (code !== exitCode) throw new Error(`node ${args.join(" ")} exited with ${code}.\n${stderr.slice(0, 2000)}`);
  return stderr;
}

export async function peakMegabytes(cwd, args) {
  const stderr = await node(cwd, ["--import", REPORT_MEMORY, ...args]);
  return Number(stderr.trim().split("\n").at(-1)) / 1024;
}

/**
 * The median milliseconds of each contender. They take turns, after one untimed round, so that a busy spell hits all
 * alike. A contender is a function, or `{ prepare, run }` when something must happen off the clock.
 */
export async function race(rounds, ...contenders) {
  const samples = contenders.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, contender] of contenders.entries()) {
      await contender.prepare?.();
      const start = performance.now();
      await (contender.run ?? contender)();
      if (round > 0) samples[index].push(performance.now() - start);
    }
  }
  return samples.map((times) => times.sort((a, b) => a - b)[times.length >> 1]);
}

export const ms = (time) => `${Math.round(time).toLocaleString("en")} ms`;
export const ratio = (ours, theirs) => `${(ours / theirs).toFixed(2)} ×`;
