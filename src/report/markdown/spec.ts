import { type FileReport, hasErrors, hasProblems, isRemoved } from "../../gate/report.js";
import { count } from "../../specs/common/words.js";
import type { CardOverview, Overview } from "../../specs/overview.js";
import { FORMAT_NAMES, groupNotices, hintsInWords, sizeInWords, trimInWords } from "../wording.js";
import { blocks, fit, folded, ICONS, table } from "./blocks.js";
import { changeItem, leads } from "./changes.js";
import { code, text } from "./escape.js";

/** A skill or a tool, as a row. */
interface Entry {
  name?: string;
  cells(): string[];
}

const STATUS_LABELS = { added: "🆕 added", removed: "🗑️ removed", changed: "✏️ changed" } as const;
const MOST_UNFOLDED = 20;

/** One line: the verdict, the path, and how much the file holds. */
export function specLine(file: FileReport): string {
  const { overview, change } = file;
  const icon = hasErrors(file) ? ICONS.error : hasProblems(file) ? ICONS.warning : ICONS.passed;
  const facts = [
    FORMAT_NAMES[file.format],
    overview && count(entriesOf(overview).length, nounOf(overview)),
    sizeInWords(file),
    change?.status === "added" && "new",
    change?.previousPath !== undefined && `moved from ${code(change.previousPath)}`,
  ];
  return `${icon} ${code(file.path)} · ${isRemoved(file) ? "removed" : facts.filter(Boolean).join(" · ")}`;
}

export function specSection(file: FileReport, budget: number, isFolded: boolean): string {
  const { overview, notCompared } = file;
  const trim = trimInWords(file);
  // The table tells of what is new.
  const lesser =
    file.change?.status === "added"
      ? []
      : file.changes.filter((change) => !leads(change, file) && change.subject?.status !== "added");
  const notices = groupNotices(file);
  return blocks(
    isFolded ? specLine(file) : `#### ${specLine(file)}`,
    overview?.kind === "card" && cardFacts(overview),
    file.serverUrl && `- **Endpoint:** ${code(file.serverUrl)}`,
    trim && `In the payload, ${text(trim)}.`,
    notCompared && `No comparison was possible. ${text(notCompared)}`,
    overview && entryTables(file, overview, budget * 0.7, isFolded),
    lesser.length > 0 &&
      folded(
        count(lesser.length, "safe change"),
        fit(lesser, budget * 0.15, (change) => changeItem(change)),
      ),
    notices.length > 0 &&
      folded(
        count(notices.length, "notice"),
        fit(notices, budget * 0.15, (notice) => `- ${text(notice.text)} <sub>${notice.rule}</sub>`),
      ),
  );
}

function cardFacts({ name, version, endpoints, authentication }: CardOverview): string {
  const shown = endpoints.slice(0, 5).map(({ url, binding, protocolVersion }) => {
    const how = [binding, protocolVersion && `A2A ${protocolVersion}`].filter(Boolean).join(", ");
    return `${code(url)}${how && ` (${text(how, 60)})`}`;
  });
  const more = endpoints.length > shown.length ? `, and ${endpoints.length - shown.length} more` : "";
  return [
    `- **Agent:** ${text(name ?? "", 80) || "unnamed"}${version ? `, version ${code(version, 40)}` : ""}`,
    `- **${endpoints.length > 1 ? "Endpoints" : "Endpoint"}:** ${shown.join(", ") || "none"}${more}`,
    `- **Authentication:** ${text(authentication.join(", or "), 200) || "none required"}`,
  ].join("\n");
}

/** What changed stands open, and the rest is folded. */
function entryTables(file: FileReport, overview: Overview, budget: number, isFolded: boolean): string {
  const noun = nounOf(overview);
  const headings = overview.kind === "card" ? ["Skill", "Description", "Tags"] : ["Tool", "Description", "Behaviour"];
  const entries = entriesOf(overview);
  const plain = (shown: Entry[], share: number): string =>
    table(headings, shown, budget * share, (entry) => entry.cells());
  const statuses = new Map(
    file.changes.flatMap(({ subject }) => (subject ? [[subject.name, subject.status] as const] : [])),
  );
  if (statuses.size === 0 || file.change?.status === "added") {
    if (entries.length === 0) return "";
    return isFolded || entries.length > MOST_UNFOLDED
      ? folded(count(entries.length, noun), plain(entries, 1))
      : plain(entries, 1);
  }
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  const unchanged = entries.filter(({ name }) => !statuses.has(name ?? ""));
  return blocks(
    table(["", ...headings], [...statuses], budget / 2, ([name, status]) => [
      STATUS_LABELS[status],
      ...(byName.get(name)?.cells() ?? [code(name, 80), "", ""]),
    ]),
    unchanged.length > 0 && folded(count(unchanged.length, `unchanged ${noun}`), plain(unchanged, 0.5)),
  );
}

function nounOf({ kind }: Overview): string {
  return kind === "card" ? "skill" : "tool";
}

function entriesOf(overview: Overview): Entry[] {
  if (overview.kind === "card") {
    return overview.skills.map(({ id, name, description = "", tags }) => ({
      name: id,
      cells: () => [
        [name && text(name, 60), id && code(id, 80)].filter(Boolean).join("<br>"),
        text(description, 140),
        text(tags.join(", "), 80),
      ],
    }));
  }
  return overview.tools.map(({ name, description = "", hints }) => ({
    name,
    cells: () => [
      code(name ?? "?", 80),
      text(description, 140),
      hintsInWords(hints)
        .join(", ")
        .replace(/^destructive/, "**$&**"),
    ],
  }));
}
