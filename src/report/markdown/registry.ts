import { count } from "../../specs/common/words.js";
import type { RegistryOutcome, ServiceOutcome } from "../registry-outcome.js";
import { outcomeInWords } from "../registry-text.js";
import { serviceInWords } from "../wording.js";
import { blocks, folded, ICONS, table } from "./blocks.js";
import { code, text } from "./escape.js";

export function registrySection(outcome: RegistryOutcome, budget: number): string {
  const { services, destination, dryRun, notes } = outcome;
  const rank = ({ status, action }: ServiceOutcome): number => (status === "failed" ? 0 : action === "delete" ? 1 : 2);
  const eventful = services.filter(({ action }) => action !== "unchanged").sort((a, b) => rank(a) - rank(b));
  const unchanged = services.filter(({ action }) => action === "unchanged");
  const rows = (shown: ServiceOutcome[], share: number): string =>
    table(["Service", "File", dryRun ? "Plan" : "Result"], shown, budget * share, (service) => [
      service.id ? code(service.id) : "",
      code(service.path),
      `${service.status === "failed" ? `${ICONS.error} ` : ""}**${serviceInWords(service)}**${service.reason ? `<br>${text(service.reason)}` : ""}`,
    ]);
  return blocks(
    `### ${dryRun ? "Registration plan" : "Registration"}`,
    [
      `${text(destination, 200)}: ${outcomeInWords(outcome)}.`,
      ...notes.slice(0, 3).map((note) => text(note, 500)),
    ].join(" "),
    rows(eventful, 0.7),
    unchanged.length > 0 && folded(count(unchanged.length, "unchanged service"), rows(unchanged, 0.3)),
  );
}
