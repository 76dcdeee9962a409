import { asString } from "../json/value.js";
import type { Card } from "./a2a/card.js";
import type { Scheme } from "./a2a/security.js";
import type { Hints } from "./mcp/tool-list.js";
import type { Spec } from "./spec.js";

/** What a spec offers, without the rest of its JSON. Its text is the file's own: every outlet has to make it safe. */
export type Overview = CardOverview | { kind: "tools"; tools: ToolOverview[] };

export interface CardOverview {
  kind: "card";
  name?: string;
  version?: string;
  endpoints: { url: string; binding?: string; protocolVersion?: string }[];
  /** Alternatives, in words. Empty when none is required. */
  authentication: string[];
  skills: { id?: string; name?: string; description?: string; tags: string[] }[];
}

export interface ToolOverview {
  name?: string;
  description?: string;
  hints: Hints;
}

export function overviewOf(spec: Spec): Overview {
  if (spec.kind === "tools") {
    return { kind: "tools", tools: spec.tools.map(({ name, description, hints }) => ({ name, description, hints })) };
  }
  return {
    kind: "card",
    name: spec.name,
    version: spec.version,
    endpoints: spec.interfaces.flatMap(({ url, binding, protocolVersion }) =>
      url ? [{ url, binding, protocolVersion }] : [],
    ),
    authentication: describeAuthentication(spec),
    skills: spec.skills.map(({ id, name, description, tags }) => ({ id, name, description, tags })),
  };
}

function describeAuthentication(card: Card): string[] {
  const schemes = new Map(card.schemes.map((scheme) => [scheme.name, scheme]));
  const ways = card.requirements.map(
    (requirement) =>
      requirement.schemes.map(({ name }) => describeScheme(name, schemes.get(name))).join(" + ") || "none",
  );
  const bySkill = card.skills.some(({ requirements }) => requirements.length > 0);
  return ways.length === 0 && bySkill ? ["set by skill"] : [...new Set(ways)];
}

function describeScheme(name: string, scheme: Scheme | undefined): string {
  switch (scheme?.kind) {
    case "apiKey":
      return scheme.location ? `API key (${scheme.location})` : "API key";
    case "http":
      return `HTTP ${asString(scheme.fields.scheme) ?? "authentication"}`;
    case "oauth2":
      return scheme.flows.length > 0 ? `OAuth 2.0 (${scheme.flows.map((flow) => flow.name).join(", ")})` : "OAuth 2.0";
    case "openIdConnect":
      return "OpenID Connect";
    case "mutualTLS":
      return "mutual TLS";
    default:
      return name;
  }
}
