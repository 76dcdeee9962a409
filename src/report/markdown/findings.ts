import type { FileReport } from "../../gate/report.js";
import type { Finding } from "../../specs/common/finding.js";
import type { Severity } from "../../specs/common/rule.js";
import { capitalise, listOf } from "../../specs/common/words.js";
import { type Placed, place } from "../place.js";
import { blocks, fit, ICONS, MOST_OPEN, partlyFolded } from "./blocks.js";
import { code, text } from "./escape.js";

/** The address of a line of a file, when it has one. */
export type LinkTo = (file: FileReport, line: number) => string | undefined;

interface Row {
  file: FileReport;
  finding: Finding;
  lines(): number[];
}

const LOOSENED = "loosened-config";
const SHOWN_ABOVE = [LOOSENED, "breaking-change"];
const MOST_LINES_IN_A_ROW = 5;

export function loosenedSection(files: readonly FileReport[], budget: number): string | false {
  const hidden = files.flatMap(({ findings }) => findings.filter(({ rule }) => rule === LOOSENED));
  const list = fit(hidden, budget, ({ message }) => `- ${text(message)}`);
  return hidden.length > 0 && `> [!WARNING]\n${`**This change loosens the config.**\n${list}`.replace(/^/gm, "> ")}`;
}

/** Errors, then warnings. Those that an earlier section has shown are left out, unless they block. */
export function findingsSection(files: readonly FileReport[], budget: number, linkTo?: LinkTo): string | false {
  function item({ file, finding, lines }: Row): string {
    const places = lines().map((line, index) => {
      const label = index === 0 ? code(`${file.path}:${line}`) : String(line);
      const link = linkTo?.(file, line);
      return link ? `[${label}](${link})` : label;
    });
    const { severity, message, remedy, rule } = finding;
    const where = listOf(places, "and", MOST_LINES_IN_A_ROW);
    return `- ${ICONS[severity]} ${where} <sub>${rule}</sub><br>${text(message)} ${text(remedy)}`;
  }

  const rows = [...rowsOf(files, "error"), ...rowsOf(files, "warning")];
  // Ten snake_case keys are one lesson, and should not push another file's error out of sight.
  const isNewKind = ({ file, finding }: Row, index: number): boolean =>
    rows[index - 1]?.file !== file || rows[index - 1]?.finding.rule !== finding.rule;
  const open = new Set(rows.length <= MOST_OPEN ? rows : rows.filter(isNewKind).slice(0, MOST_OPEN));
  return (
    rows.length > 0 &&
    blocks(
      "### Findings",
      partlyFolded(
        [...open],
        rows.filter((row) => !open.has(row)),
        budget,
        item,
      ),
    )
  );
}

/** One row for each distinct message of a file. Only the files whose rows fit are parsed for positions. */
function rowsOf(files: readonly FileReport[], severity: Severity): Row[] {
  return files.flatMap((file) => {
    const chosen = file.findings.filter(
      (each) => each.severity === severity && (severity === "error" || !SHOWN_ABOVE.includes(each.rule)),
    );
    let placed: Placed[] | undefined;
    return [...new Map(chosen.map((finding) => [finding.message, finding])).values()].map((finding) => ({
      file,
      finding,
      lines() {
        placed ??= place(file, chosen);
        return [
          ...new Set(placed.filter((each) => each.finding.message === finding.message).map(({ start }) => start.line)),
        ];
      },
    }));
  });
}

/** The body of a review comment. */
export function findingComment({ severity, message, remedy, rule, fix }: Finding, suggests: boolean): string {
  return blocks(
    `${ICONS[severity]} **${capitalise(severity)}:** ${text(message)}`,
    text(remedy),
    `<sub>specgate · ${rule}${suggests && !fix?.safe ? " · the fix is a good guess, so read it first" : ""}</sub>`,
  );
}
