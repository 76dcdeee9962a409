import { printable } from "../specs/common/words.js";
import { defuse } from "./log-safety.js";
import type { RegistryOutcome, ServiceOutcome } from "./registry-outcome.js";
import { serviceInWords } from "./wording.js";

export function serviceLine(service: ServiceOutcome): string {
  const { path, id, reason } = service;
  return defuse(printable(`${path}: ${id ? `${id} ` : ""}${serviceInWords(service)}.${reason ? ` ${reason}` : ""}`));
}

/** "2 created, 5 unchanged". */
export function outcomeInWords({ services }: RegistryOutcome): string {
  const counts = new Map<string, number>();
  for (const words of services.map(serviceInWords)) counts.set(words, (counts.get(words) ?? 0) + 1);
  return [...counts].map(([words, amount]) => `${amount} ${words}`).join(", ") || "nothing to register";
}

/** What is left to say once the writes have been reported one by one. */
export function closingLines(outcome: RegistryOutcome, reported: ReadonlySet<string>): string[] {
  const rest = outcome.services.map(serviceLine).filter((line) => !reported.has(line));
  return [
    ...rest,
    ...[...outcome.notes, `${outcome.destination}: ${outcomeInWords(outcome)}.`].map((line) => defuse(printable(line))),
  ];
}
