import { normalisePath } from "../config/config.js";
import { matcherFor } from "../config/settings.js";
import type { Problem } from "../specs/common/rule.js";
import { UserError } from "../specs/common/user-error.js";
import { listOf, quote } from "../specs/common/words.js";
import type { Discovery } from "./discover.js";
import type { Setup } from "./setup.js";
import type { FileTree } from "./tree.js";

// What the user named, and the repository does not have.

/** An entry of the config is reported on its line. One from a flag or an input has none, and ends the run. */
export function unmatchedFiles({ unmatched }: Discovery, { config }: Setup, areFromConfig: boolean): Problem[] {
  if (unmatched.length > 0 && !areFromConfig) {
    const entries = unmatched.map((entry) => quote(entry || "."));
    throw new UserError(
      `No spec was found at ${listOf(entries, "or")}. Check the spelling, and that any step that builds it has run.`,
    );
  }
  return unmatched.map((entry) => ({
    path: ["files", config.files?.map(normalisePath).indexOf(entry) ?? 0],
    message: `${quote(entry)} matches no file of the repository.`,
    remedy: "Mend or remove the entry. If a step builds the file, run specgate after it.",
  }));
}

export async function unusedSettings(tree: FileTree, { config }: Setup, { candidates }: Discovery): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const entry of Object.keys(config.specs ?? {})) {
    if (tree.kindOf(normalisePath(entry))) continue;
    const matches = await matcherFor([entry]);
    if (candidates.some(({ path }) => matches(path)) || (await tree.listJson()).some(matches)) continue;
    const message = `${quote(entry)} in "specs" matches no file, so its settings have no effect.`;
    problems.push({ path: ["specs", entry], message, remedy: "Mend or remove the entry." });
  }
  return problems;
}
