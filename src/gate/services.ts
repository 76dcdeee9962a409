import { isDeepStrictEqual } from "node:util";
import type { JsonPath } from "../json/value.js";
import { asWritten } from "../specs/check.js";
import type { Endpoint } from "../specs/common/endpoint.js";
import { toFindings } from "../specs/common/judge.js";
import { type FilledString, fillText } from "../specs/common/placeholders.js";
import type { Policy } from "../specs/common/policy.js";
import type { Subject } from "../specs/common/subject.js";
import { quote } from "../specs/common/words.js";
import { duplicateService } from "../specs/repository/rules/duplicate-service.js";
import { type FileReport, hasErrors } from "./report.js";

/** A spec as a registry would see it. */
export interface Service {
  report: FileReport;
  policy: Policy;
  id?: string;
  name?: string;
  description?: string;
  endpoints: Pick<Endpoint, "text" | "path" | "label">[];
  filled: FilledString[];
  /** Compact JSON, which takes far less memory than its objects. Empty where nothing will ask for it. */
  payload: string;
  /** The earlier file of which this one is an identical copy. */
  original?: Service;
}

export function serviceOf(report: FileReport, { spec, policy, endpoints, filled, payload }: Subject): Service {
  const card = spec.kind === "card" ? spec : undefined;
  // A loopback address has a finding of its own, and demos share one all the time.
  const claimed = endpoints.filter(({ address }) => address?.reach !== "loopback" || policy.registering);
  const id = policy.id && fillText(policy.id, policy.vars);
  return {
    report,
    policy,
    id,
    name: card?.name,
    description: card?.description,
    endpoints: claimed.map(({ text, path, label }) => ({ text, path, label })),
    filled,
    payload: claimed.length > 0 || id ? payload.text : "",
  };
}

/**
 * Marks identical copies, and reports each two specs that claim one URL or id, on both of them.
 * A spec with an error of its own is never sent, so it claims nothing.
 */
export function findCollisions(services: readonly Service[]): void {
  const owners = new Map<string, Service>();
  const told = new Set<Service>();

  function tell(service: Service, key: string, other: Service): void {
    const claim = claimsOf(service).find((each) => each.key === key);
    if (!claim || told.has(service)) return;
    told.add(service);
    const problem = {
      path: claim.path,
      severity: service.policy.registering ? "error" : "warning",
      message: `${claim.label} also belongs to ${quote(other.report.path)}. A registry gives it to only one service.`,
      remedy:
        'Give each spec its own. If they are one service, make the files identical, or set "register: false" for one.',
    } as const;
    // With a destination no setting can help: the registry would refuse one of the two.
    const { report, policy, filled } = service;
    const findings = toFindings(duplicateService, [{ ...problem, locked: policy.registering !== undefined }], policy);
    report.findings.push(...asWritten(findings, filled, policy));
  }

  for (const service of services.filter(({ report }) => !hasErrors(report))) {
    const keys = claimsOf(service).map(({ key }) => key);
    const rivals = keys.flatMap((key) => owners.get(key) ?? []);
    service.original = rivals.find((rival) => isCopy(service, rival));
    const owner = service.original ?? service;
    owner.id ??= service.id;
    for (const key of keys) {
      const rival = owners.get(key) ?? owner;
      owners.set(key, rival);
      if (rival === owner) continue;
      tell(service, key, rival);
      tell(rival, key, service);
    }
  }
}

function claimsOf({ id, endpoints, policy }: Service): { key: string; path: JsonPath; label: string }[] {
  const urls = endpoints.map(({ text, path, label }) => ({ key: `url ${text}`, path, label }));
  return id ? [...urls, { key: `id ${id}`, path: [], label: `The config's "id" ${quote(policy.id ?? "")}` }] : urls;
}

export function isCopy(a: Service, b: Service): boolean {
  if ((a.id && b.id && a.id !== b.id) || a.payload.length !== b.payload.length) return false;
  if (a.report.format === "mcp" && a.endpoints[0]?.text !== b.endpoints[0]?.text) return false;
  return a.payload === b.payload || isDeepStrictEqual(JSON.parse(a.payload), JSON.parse(b.payload));
}
