// Times whole processes, and prints a Markdown table. See docs/performance.md.
//   npm run bench -- [--schemas FOLDER] [--rounds N] [SUITE...]
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { action } from "./action.mjs";
import { installAjvCli } from "./baseline.mjs";
import { againstAjv, scale } from "./cli.mjs";
import { diff, formats, oneFile, register } from "./features.mjs";
import { commitAll, writeFiles } from "./inputs.mjs";

const SUITES = { cli: againstAjv, action, scale, formats, diff, "one-file": oneFile, register };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { schemas: { type: "string" }, rounds: { type: "string", default: "15" } },
});
const unknown = positionals.find((name) => !Object.hasOwn(SUITES, name));
if (unknown) throw new Error(`There is no suite "${unknown}". There are: ${Object.keys(SUITES).join(", ")}.`);

const scratch = mkdtempSync(join(tmpdir(), "specgate-bench-"));
try {
  const bench = {
    rounds: Number(values.rounds),
    ajv: installAjvCli(scratch, values.schemas),
    repository: (files) => commitAll(writeFiles(mkdtempSync(join(scratch, "inputs-")), files)),
  };
  const schemas = values.schemas ? "the official schemas" : "specgate's schemas (--schemas gives it the official ones)";
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}. ajv-cli uses ${schemas}.\n`);
  console.log("| Work | Median | Result | Target, at most |\n| --- | --- | --- | --- |");
  for (const name of positionals.length > 0 ? positionals : Object.keys(SUITES)) {
    for await (const cells of SUITES[name](bench)) console.log(`| ${cells.join(" | ")} |`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
