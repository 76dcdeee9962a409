import { readdirSync, readFileSync } from "node:fs";

const ROOT = new URL("../", import.meta.url);

export const PAGES = ["", "docs/"].flatMap((folder) =>
  readdirSync(new URL(folder, ROOT))
    .filter((name) => name.endsWith(".md"))
    .map((name) => folder + name),
);

export const readPage = (page) => readFileSync(new URL(page, ROOT), "utf8");

/** Every fenced block of the docs in one language. */
export function codeBlocks(language) {
  const fence = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, "gms");
  return PAGES.flatMap((page) => Array.from(readPage(page).matchAll(fence), ([, code]) => ({ page, code })));
}
