// Usage: node small-mcp-stdio.js BEHAVIOUR VERSION [PID_FILE]
// With PID_FILE it is hard to end: it starts a child, both ignore SIGTERM and the end of input, and the file gets both ids.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { session } from "./small-mcp.js";

const [behaviour, version, pidFile] = process.argv.slice(2);

if (pidFile) {
  const linger = 'process.on("SIGTERM", () => {}); setTimeout(() => {}, 60_000); console.log("ready")';
  const child = spawn(process.execPath, ["-e", linger], { stdio: ["ignore", "pipe", "inherit"] });
  await once(child.stdout, "data");
  process.on("SIGTERM", () => {});
  writeFileSync(pidFile, JSON.stringify([process.pid, child.pid]));
}

const answer = session(behaviour, version, () => {
  for (let line = 1; line <= 50; line++) console.error(`step ${line}`);
  console.error(`\u001b[31mNo database at postgres://app:${"sesa"}me@db\u001b[0m`);
  process.exit(3);
});

console.log('Starting.\n{"level":"info"}');
for await (const line of createInterface({ input: process.stdin })) {
  const reply = answer(JSON.parse(line), "this user");
  if (reply) console.log(JSON.stringify(reply));
}
