import type { FileReport } from "../../gate/report.js";
import { type Change, IMPACTS } from "../../specs/changes/change.js";
import { blocks, fit } from "./blocks.js";
import { code, text } from "./escape.js";

const LABELS = { breaking: "💥 **Breaking**", unknown: "❓ **May break**", safe: "👀 **Worth a look**" } as const;
const EXCERPT = 400;

/** Whether a reviewer should see the change without unfolding anything. All of a new file is new, so none of it is. */
export function leads({ impact, notable }: Change, file: FileReport): boolean {
  return file.change?.status !== "added" && (impact !== "safe" || notable === true);
}

export function changesSection(files: readonly FileReport[], budget: number): string | false {
  const leading = files
    .flatMap((file) => file.changes.filter((change) => leads(change, file)).map((change) => ({ file, change })))
    .sort((a, b) => IMPACTS.indexOf(a.change.impact) - IMPACTS.indexOf(b.change.impact));
  const list = fit(leading, budget, ({ file, change }) => {
    const where = files.length > 1 ? ` in ${code(file.path)}` : "";
    return changeItem(change, `${LABELS[change.impact]}${where}: `);
  });
  return leading.length > 0 && blocks("### What changed", list);
}

export function changeItem({ message, rewrite }: Change, prefix = ""): string {
  if (!rewrite) return `- ${prefix}${text(message)}`;
  const [before, after] = fromFirstDifference(rewrite.before, rewrite.after);
  return `- ${prefix}${text(message)}\n  - Was: ${text(before, EXCERPT) || "(empty)"}\n  - Now: ${text(after, EXCERPT) || "(empty)"}`;
}

/** An edit at the end of a long text must not fall behind the cut. Cutting at a blank leaves no half credential. */
function fromFirstDifference(before: string, after: string): [string, string] {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const start = same < EXCERPT / 2 || /PRIVATE KEY/.test(before + after) ? -1 : before.lastIndexOf(" ", same - 60);
  return start <= 0 ? [before, after] : [`…${before.slice(start)}`, `…${after.slice(start)}`];
}
