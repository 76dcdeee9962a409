import type { JsonObject } from "../json/value.js";
import { placeholdersIn } from "../specs/common/placeholders.js";
import type { RuleInfo } from "../specs/common/rule.js";
import { unfilledPlaceholder } from "../specs/common/rules/unfilled-placeholder.js";
import { quote } from "../specs/common/words.js";
import { liveDrift } from "../specs/repository/rules/live-drift.js";
import { liveUnreachable } from "../specs/repository/rules/live-unreachable.js";
import type { Examination } from "./examine.js";
import { hasErrors, isRemoved } from "./report.js";
import { isCopy, type Service } from "./services.js";

/** One service's worth of a repository: a spec that passed the check, as it would be sent. */
export interface Registration {
  /** Relative to the repository's root, with forward slashes. */
  path: string;
  /** Other files with the very same payload. They are the same service. */
  copies: string[];
  kind: "agent-card" | "toolspec";
  /** From the config. Absent, the destination's own scheme decides. */
  id?: string;
  /** A card's name. A tool list has none. */
  name?: string;
  description?: string;
  /** A card's distinct endpoints, the preferred one first, or the config's `url` of a tool list. Never empty. */
  urls: string[];
  /** The payload: variables filled, `trim` applied. */
  content: JsonObject;
}

/** A spec that exists but is not sent in this run. Its service is left alone, and keeps its id and URLs. */
export interface Withheld {
  path: string;
  /** A whole sentence. */
  reason: string;
  /** From the config. */
  id?: string;
  /**
   * Absent when the file cannot be read, or its URLs are missing or unfilled. While such a file has no service it could
   * be any service's file, moved, so nothing is pruned.
   */
  urls?: readonly string[];
}

export interface Shipment {
  registrations: Registration[];
  withheld: Withheld[];
}

/** A caller's own reason not to send the spec at a path. */
export type HoldBack = (path: string) => string | undefined;

/** Sorts every spec into those to send and those to hold back. */
export function toShipment({ files, services, unregistered }: Examination, holdBack?: HoldBack): Shipment {
  const withheld = unregistered.map((service) =>
    withhold(service, 'It has "register: false" in the config.', urlsOf(service)),
  );
  const unconfirmed = [...services, ...unregistered].filter((service) => breaks(service, liveDrift, liveUnreachable));
  const registrations = new Map<Service, Registration>();
  for (const service of services) {
    const { original = service, report } = service;
    const reason =
      reasonToWithhold(service, unconfirmed) ?? reasonToWithhold(original, unconfirmed) ?? holdBack?.(report.path);
    const first = registrations.get(original);
    if (reason) withheld.push(withhold(service, reason, knownUrlsOf(service)));
    else if (first) first.copies.push(report.path);
    else registrations.set(original, toRegistration(service, original.id));
  }
  const unreadable = files.filter((file) => !file.overview && !isRemoved(file));
  withheld.push(...unreadable.map(({ path }) => ({ path, reason: "It cannot be read as a spec." })));
  return { registrations: [...registrations.values()], withheld };
}

function reasonToWithhold(service: Service, unconfirmed: readonly Service[]): string | undefined {
  if (hasErrors(service.report)) return "It has errors.";
  if (breaks(service, unfilledPlaceholder)) return "It holds a placeholder, and this run has no value for it.";
  if (service.endpoints.length === 0) return "It has no endpoint.";
  // Only one of several copies is named in "live", and it speaks for them all.
  const copy = unconfirmed.find((other) => isCopy(service, other));
  return copy && `It is a copy of ${quote(copy.report.path)}, which its server did not confirm.`;
}

function breaks({ report }: Service, ...rules: RuleInfo[]): boolean {
  return report.findings.some(({ rule }) => rules.some(({ id }) => id === rule));
}

function withhold({ report, id }: Service, reason: string, urls?: string[]): Withheld {
  return { path: report.path, reason, id, urls };
}

function knownUrlsOf(service: Service): string[] | undefined {
  const urls = urlsOf(service);
  return urls.length > 0 && urls.every((url) => placeholdersIn(url).length === 0) ? urls : undefined;
}

function toRegistration(service: Service, id: string | undefined): Registration {
  const { report, name, description, payload } = service;
  const kind = report.format === "mcp" ? "toolspec" : "agent-card";
  return {
    path: report.path,
    copies: [],
    kind,
    id,
    name,
    description,
    urls: urlsOf(service),
    content: JSON.parse(payload),
  };
}

function urlsOf({ endpoints }: Service): string[] {
  return [...new Set(endpoints.map(({ text }) => text))];
}
