// Bundles each entry, with its lazy chunks and the licences of what it holds, into dist/.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import ncc from "@vercel/ncc";

const ENTRIES = process.argv.length > 2 ? process.argv.slice(2) : ["cli", "action"];

for (const entry of ENTRIES) {
  const { code, assets } = await ncc(resolve("src", entry, "main.ts"), {
    cache: false,
    license: "licenses.txt",
    minify: true,
    quiet: true,
    target: "es2022",
    transpileOnly: true,
  }).catch((error) => {
    // Left uncaught, Node would print the line that threw, which in ncc is megabytes long.
    console.error(error.message);
    process.exit(1);
  });
  const folder = join("dist", entry);
  rmSync(folder, { recursive: true, force: true });
  const files = { ...assets, "index.js": { source: code, permissions: 0o755 } };
  for (const [name, { source, permissions }] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), source, { mode: permissions });
  }
}
