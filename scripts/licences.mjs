import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

/** The generated validators are made of their code. */
const GENERATORS = ["ajv", "ajv-formats"].map((name) => resolve("node_modules", name));

/**
 * The licence of each package that has a module in webpack's `compilation`. ncc's own list is written once for each chunk
 * to one file, so it loses most of them.
 */
export function licencesOf(compilation) {
  // Webpack joins some modules into one.
  const modules = [...compilation.modules].flatMap((module) => module.modules ?? module);
  const files = modules.map(({ resource = "" }) => resource);
  const folders = files.flatMap((file) => /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0] ?? []);
  const entries = new Set([...new Set([...folders, ...GENERATORS])].map(describe));
  return [...entries].sort().join(`\n${"-".repeat(80)}\n\n`);
}

function describe(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .sort()
    .map((file) => readFileSync(join(folder, file), "utf8").replaceAll("\r\n", "\n").trim());
  if (texts.length === 0) throw new Error(`${name} has no licence file.`);
  return `${name} ${version} (${license})\n\n${texts.join("\n\n")}\n`;
}
