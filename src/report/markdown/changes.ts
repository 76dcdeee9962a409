import type { FileReport } from "../../gate/report.js";
import { type Change, IMPACTS } from "../../specs/changes/change.js";
import { blocks, MOST_OPEN, partlyFolded } from "./blocks.js";
import { code, text } from "./escape.js";

const LABELS = { breaking: "💥 **Breaking**", unknown: "❓ **May break**", safe: "👀 **Worth a look**" } as const;
const EXCERPT = 400;

/** Whether a reviewer should see the change without unfolding anything. All of a new file is new, so none of it is. */
export function leads({ impact, notable }: Change, file: FileReport): boolean {
  return file.change?.status !== "added" && (impact !== "safe" || notable === true);
}

export function changesSection(files: readonly FileReport[], budget: number): string | false {
  const leading = files.flatMap((file) =>
    file.changes.filter((change) => leads(change, file)).map((change) => ({ file, change })),
  );
  const groups = IMPACTS.map((impact) => ({
    impact,
    items: leading.filter(({ change }) => change.impact === impact),
  })).filter(({ items }) => items.length > 0);
  const lists = groups.flatMap(({ impact, items }) => [
    LABELS[impact],
    partlyFolded(items.slice(0, MOST_OPEN), items.slice(MOST_OPEN), budget / groups.length, ({ file, change }) =>
      changeItem(change, files.length > 1 ? ` ${code(file.path)}` : ""),
    ),
  ]);
  return leading.length > 0 && blocks("### What changed", ...lists);
}

export function changeItem({ message, rewrite }: Change, suffix = ""): string {
  const item = `- ${text(message)}${suffix}`;
  if (!rewrite) return item;
  const [before, after] = fromFirstDifference(rewrite.before, rewrite.after).map(
    (side) => text(side, EXCERPT) || "(empty)",
  );
  return `${item}\n  - Was: ${before}\n  - Now: ${after}`;
}

/** An edit at the end of a long text must not fall behind the cut. Cutting at a blank leaves no half credential. */
function fromFirstDifference(before: string, after: string): [string, string] {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const start = same < EXCERPT / 2 || /PRIVATE KEY/.test(before + after) ? -1 : before.lastIndexOf(" ", same - 60);
  return start <= 0 ? [before, after] : [`…${before.slice(start)}`, `…${after.slice(start)}`];
}
