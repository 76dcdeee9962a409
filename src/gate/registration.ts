import type { JsonObject } from "../json/value.js";
import type { Examination } from "./examine.js";
import { hasErrors, isRemoved } from "./report.js";
import type { Service } from "./services.js";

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
   * Absent only when the file cannot be read. While such a file has no service it could be any service's file, moved,
   * so nothing is pruned.
   */
  urls?: readonly string[];
}

export interface Shipment {
  registrations: Registration[];
  withheld: Withheld[];
}

/** Sorts every spec into those to send and those to hold back. `holdBack` may give a further reason for a path. */
export function toShipment(examination: Examination, holdBack?: (path: string) => string | undefined): Shipment {
  const { files, services, unregistered } = examination;
  const withheld = unregistered.map((service) => withhold(service, 'It has "register: false" in the config.'));
  const registrations = new Map<Service, Registration>();
  for (const service of services) {
    const { original = service, report } = service;
    const reason = reasonToWithhold(service) ?? reasonToWithhold(original) ?? holdBack?.(report.path);
    const first = registrations.get(original);
    if (reason) withheld.push(withhold(service, reason));
    else if (first) first.copies.push(report.path);
    else registrations.set(original, toRegistration(service, original.id));
  }
  const unreadable = files.filter((file) => !file.overview && !isRemoved(file));
  withheld.push(...unreadable.map(({ path }) => ({ path, reason: "It cannot be read as a spec." })));
  return { registrations: [...registrations.values()], withheld };
}

function reasonToWithhold({ report, endpoints }: Service): string | undefined {
  if (hasErrors(report)) return "It has errors.";
  if (report.findings.some(({ rule }) => rule === "unfilled-placeholder"))
    return "It holds a placeholder with no value.";
  return endpoints.length === 0 ? "It has no endpoint." : undefined;
}

function withhold(service: Service, reason: string): Withheld {
  return { path: service.report.path, reason, id: service.id, urls: urlsOf(service) };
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
