import { asString } from "../../../json/value.js";
import { type Flow, flowsGranting, type Scheme, type SchemeKind } from "../../a2a/security.js";

/** What a caller must do for one scheme. What the card leaves unsaid is undefined, and matches anything. */
export interface Credential {
  kind?: SchemeKind;
  /** Only for a scheme of no known kind, where the name is all there is to go by. */
  name?: string;
  details: Partial<Record<(typeof DETAILS)[number], string>>;
  scopes?: string[];
  needsPkce: boolean;
}

/** One way in: a caller needs all of its credentials. With none, anyone may call. */
export type Way = Credential[];

export const SCHEME_DETAILS = ["scheme", "name", "in", "location", "openIdConnectUrl"] as const;
export const FLOW_DETAILS = ["authorizationUrl", "deviceAuthorizationUrl", "tokenUrl"] as const;
const DETAILS = [...SCHEME_DETAILS, ...FLOW_DETAILS, "flow"] as const;

/** The choices that a scheme gives a caller: one for each of its flows that grants the scopes. */
export function credentialsOf(scheme: Scheme, scopes: string[]): Credential[] {
  const { kind, name, fields, flows } = scheme;
  const location = scheme.location?.toLowerCase();
  const keyName = kind === "apiKey" ? asString(fields.name) : undefined;
  const credential: Credential = {
    kind,
    name: kind ? undefined : name,
    details: {
      scheme: kind === "http" ? asString(fields.scheme)?.toLowerCase() : undefined,
      location,
      name: location === "header" ? keyName?.toLowerCase() : keyName,
      openIdConnectUrl: asString(fields.openIdConnectUrl),
    },
    scopes: isNamedOnly(scheme) ? undefined : scopes,
    needsPkce: false,
  };
  return flows.length > 0 ? flowsGranting(flows, scopes).map((flow) => withFlow(credential, flow)) : [credential];
}

/** An entry of a legacy card's `authentication.schemes`. */
export function isNamedOnly(scheme: Scheme): boolean {
  return scheme.path[0] === "authentication";
}

/** Whether a caller who comes in by the way `held` has all that `asked` needs. */
export function satisfies(held: Way, asked: Way): boolean {
  return asked.every((need) => held.some((credential) => meets(credential, need)));
}

function withFlow(credential: Credential, { name, fields }: Flow): Credential {
  const urls = Object.fromEntries(FLOW_DETAILS.map((key) => [key, asString(fields[key])]));
  return { ...credential, details: { flow: name, ...urls }, needsPkce: fields.pkceRequired === true };
}

function meets(held: Credential, asked: Credential): boolean {
  if (!held.kind || !asked.kind) return held.kind !== asked.kind || held.name === asked.name;
  if (held.kind !== asked.kind) return false;
  const agrees = (key: keyof Credential["details"]): boolean =>
    !held.details[key] || !asked.details[key] || held.details[key] === asked.details[key];
  if (!DETAILS.every(agrees)) return false;
  if (!held.scopes || !asked.scopes) return true;
  const scopes = new Set(held.scopes);
  return asked.scopes.every((scope) => scopes.has(scope)) && (held.needsPkce || !asked.needsPkce);
}
