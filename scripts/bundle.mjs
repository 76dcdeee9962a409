// Bundles each entry, with its lazy chunks and the licences of what it holds, into dist/.
import { copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import ncc from "@vercel/ncc";
import { transform } from "esbuild";
import { licencesOf } from "./licences.mjs";

const ENTRIES = process.argv.length > 2 ? process.argv.slice(2) : ["cli", "action"];
const GENERATED = "src/generated";
/** Loaded by name at run time, so ncc does not see them. */
const VALIDATORS = readdirSync(GENERATED).filter((name) => name.endsWith(".validator.cjs"));

function bundle(entry) {
  // CommonJS starts sooner. The source stays ESM, which is how ncc resolves the toolkit.
  const options = {
    cache: false,
    esm: false,
    quiet: true,
    target: "es2022",
    transpileOnly: true,
  };
  return ncc(resolve("src", entry, "main.ts"), options).catch((error) => {
    // Left uncaught, Node would print the line that threw, which in ncc is megabytes long.
    console.error(error.message);
    process.exit(1);
  });
}

/** Less text is less to parse at every start. ncc's own minifier leaves lazy chunks as they are. */
async function minify(source) {
  return (await transform(String(source), { minify: true, legalComments: "none", target: "node20" })).code;
}

for (const entry of ENTRIES) {
  const { code, assets, stats } = await bundle(entry);
  const folder = join("dist", entry);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const files = { ...assets, "index.js": { source: code }, "package.json": { source: '{ "type": "commonjs" }\n' } };
  for (const [name, { source }] of Object.entries(files)) {
    const content = name.endsWith(".js") ? await minify(source) : source;
    writeFileSync(join(folder, name), content, { mode: name === "index.js" ? 0o755 : 0o644 });
  }
  writeFileSync(join(folder, "licenses.txt"), licencesOf(stats.compilation));
  for (const name of VALIDATORS) copyFileSync(join(GENERATED, name), join(folder, name));
}
