import type { FileReport } from "../../gate/report.js";
import type { Finding } from "../../specs/common/finding.js";
import { capitalise } from "../../specs/common/words.js";
import { place } from "../place.js";
import { blocks, fit, ICONS, table } from "./blocks.js";
import { code, text } from "./escape.js";

/** The address of a line of a file, when it has one. */
export type LinkTo = (file: FileReport, line: number) => string | undefined;

const LOOSENED = "loosened-config";

export function loosenedSection(files: readonly FileReport[], budget: number): string | false {
  const hidden = files.flatMap(({ findings }) => findings.filter(({ rule }) => rule === LOOSENED));
  const list = fit(hidden, budget, ({ message }) => `- ${text(message)}`);
  return hidden.length > 0 && `> [!WARNING]\n${`**This change loosens the config.**\n${list}`.replace(/^/gm, "> ")}`;
}

/** Errors, then warnings. Those that an earlier section has shown are left out, unless they block. */
export function findingsSection(files: readonly FileReport[], budget: number, linkTo?: LinkTo): string | false {
  const isShownAbove = ({ rule }: Finding): boolean => rule === LOOSENED || rule === "breaking-change";
  const rows = (["error", "warning"] as const).flatMap((wanted) =>
    files.flatMap((file) => {
      const chosen = file.findings.filter(
        (each) => each.severity === wanted && (wanted === "error" || !isShownAbove(each)),
      );
      let placed: ReturnType<typeof place> | undefined;
      // Only the files whose rows fit are parsed for positions.
      return chosen.map((_, index) => () => {
        placed ??= place(file, chosen);
        return { file, ...(placed[index] as (typeof placed)[number]) };
      });
    }),
  );
  const body = table(["", "Where", "Finding"], rows, budget, (resolve) => {
    const { file, finding, start } = resolve();
    const where = code(`${file.path}:${start.line}`);
    const link = linkTo?.(file, start.line);
    const { severity, message, remedy, rule } = finding;
    return [
      ICONS[severity],
      link ? `[${where}](${link})` : where,
      `${text(message)}<br>${text(remedy)} <sub>${rule}</sub>`,
    ];
  });
  return rows.length > 0 && blocks("### Findings", body);
}

/** The body of a review comment. */
export function findingComment({ severity, message, remedy, rule, fix }: Finding, suggests: boolean): string {
  return blocks(
    `${ICONS[severity]} **${capitalise(severity)}:** ${text(message)}`,
    text(remedy),
    `<sub>specgate · ${rule}${suggests && !fix?.safe ? " · the fix is a good guess, so read it first" : ""}</sub>`,
  );
}
