import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);
const entryOf = (name) => require.resolve(`@modelcontextprotocol/server-${name}/dist/index.js`);

/** `{ command, args }` for MCP's reference server "everything", "filesystem" or "memory". Never call their tools. */
export function referenceCommand(name) {
  const folders = name === "filesystem" ? [fileURLToPath(new URL(".", import.meta.url))] : [];
  return { command: process.execPath, args: [entryOf(name), ...folders] };
}

/** "everything" is the only one that offers HTTP. Resolves to `{ url, close }`. */
export async function startEverythingOverHttp() {
  const preload = new URL("loopback-only.js", import.meta.url).href;
  const child = spawn(process.execPath, ["--import", preload, entryOf("everything"), "streamableHttp"], {
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const exited = once(child, "exit");
  const [address] = await Promise.race([once(child, "message"), exited]);
  if (!address?.port) throw new Error("The server exited before it listened.");
  return {
    url: `http://${address.address}:${address.port}/mcp`,
    async close() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}
