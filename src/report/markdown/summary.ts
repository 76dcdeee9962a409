import { everyFile, type FileReport, hasErrors, type Report, tally } from "../../gate/report.js";
import { count } from "../../specs/common/words.js";
import type { RegistryOutcome } from "../registry-outcome.js";
import { groupNotices, headline } from "../wording.js";
import { blocks, fit, folded, ICONS } from "./blocks.js";
import { changesSection } from "./changes.js";
import { code, text } from "./escape.js";
import { findingsSection, type LinkTo, loosenedSection } from "./findings.js";
import { registrySection } from "./registry.js";
import { specLine, specSection } from "./spec.js";

export interface SummaryOptions {
  passed: boolean;
  /** The most characters that the outlet takes. */
  budget?: number;
  linkTo?: LinkTo;
  registry?: RegistryOutcome;
  /** Sentences about the run. */
  notes?: readonly string[];
}

/** With more specs than this, their tables are folded so that the verdict and the findings fill the first screen. */
const MOST_UNFOLDED = 3;
/** For the lines that count what did not fit, and the headings of tables. */
const RESERVE = 1500;

/** What a reviewer needs, the most urgent first. Each part has a share of the budget, so none can crowd out the rest. */
export function toMarkdown(report: Report, options: SummaryOptions): string {
  const { passed, budget = Number.MAX_SAFE_INTEGER, linkTo, registry, notes = [] } = options;
  const files = everyFile(report);
  const { error, warning } = tally(files);
  const icon = !passed || error > 0 ? ICONS.error : warning > 0 ? ICONS.warning : ICONS.passed;
  const opening = blocks(
    `## ${icon} specgate: ${headline(report)}`,
    loosenedSection(report.others, budget * 0.08),
    report.files.length === 0 && !report.couldNotCheck && `It looked at ${text(report.searched)}.`,
    fit(notes, budget * 0.04, (note) => `> ${text(note)}`, "\n\n"),
    changesSection(report.files, budget * 0.15),
    findingsSection(files, budget * 0.25, linkTo),
    registry && registrySection(registry, budget * 0.12),
  );
  const closing = uncheckedSection(report, budget * 0.04);
  const specs = specsSection(report.files, budget - opening.length - closing.length - RESERVE);
  return `${blocks(opening, specs, closing)}\n`;
}

/** Every spec gets its line first. What is left of the budget goes to their tables, those with errors first. */
function specsSection(files: readonly FileReport[], budget: number): string | false {
  const ordered = [...files.filter(hasErrors), ...files.filter((file) => !hasErrors(file))];
  const lines = new Map(ordered.map((file) => [file, specLine(file)]));
  let spare = budget - [...lines.values()].reduce((sum, line) => sum + line.length + 2, 0);
  const body = fit(
    [...lines],
    budget,
    ([file, line]) => {
      if (spare < 500) return line;
      const section = specSection(
        file,
        Math.min(spare * 0.9, Math.max(budget / files.length, 8000)),
        files.length > MOST_UNFOLDED,
      );
      if (section.length - line.length > spare) return line;
      spare -= section.length - line.length;
      return section;
    },
    "\n\n",
  );
  return files.length > 0 && blocks("### Specs", body);
}

function uncheckedSection({ skipped, others }: Report, budget: number): string {
  const noticed = others.flatMap((file) =>
    groupNotices(file).map((notice) => ({ path: file.path, reason: notice.text })),
  );
  const all = [...noticed, ...skipped];
  const list = fit(all, budget, ({ path, reason }) => `- ${code(path)}: ${text(reason)}`);
  return all.length > 0 ? folded(`${count(all.length, "file")} not checked`, list) : "";
}
