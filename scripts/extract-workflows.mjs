// Saves each whole workflow of the docs in a folder, for linters to read.
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { codeBlocks } from "./code-blocks.mjs";

const [folder] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });
for (const [index, { page, code }] of codeBlocks("yaml").entries()) {
  if (/^jobs:/m.test(code)) writeFileSync(join(folder, `${basename(page, ".md")}-${index}.yml`), code);
}
