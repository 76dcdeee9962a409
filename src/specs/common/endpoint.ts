import ipaddr from "ipaddr.js";
import type { JsonPath } from "../../json/value.js";
import { knownBinding } from "../a2a/near-misses.js";
import type { Spec } from "../spec.js";
import { fillText, placeholdersIn } from "./placeholders.js";
import type { Policy } from "./policy.js";
import { quote } from "./words.js";

export type Reach = "public" | "private" | "loopback";

/** An address at which callers would reach an agent or a server. */
export interface Endpoint {
  text: string;
  path: JsonPath;
  /** Opens a sentence. */
  label: string;
  /** Absent when no client could call it, or while it holds a placeholder. */
  address?: { url: URL; reach: Reach };
  isUnfilled: boolean;
}

const HOST_AND_PORT = /^(?:dns:\/{0,3})?([^\s/]+:\d{1,5})$/;
const PRIVATE_NAME = /^[^.]+$|\.(?:local|localdomain|internal|intranet|svc|lan|corp|home|home\.arpa)$/;

/** A card names its own. A tool list has none but the config's `url`. */
export function endpointsOf(spec: Spec, policy: Policy): Endpoint[] {
  if (spec.kind === "tools") {
    const text = policy.url && fillText(policy.url, policy.vars);
    return text ? [endpoint(text, [], `The config's "url" for this tool list, ${quote(policy.url ?? "")},`)] : [];
  }
  return spec.interfaces.flatMap(({ url, path, binding }) =>
    // A missing binding is a fault of its own, so any address that some binding takes will do.
    url === undefined ? [] : [endpoint(url, [...path, "url"], `The endpoint ${quote(url)}`, binding || "GRPC")],
  );
}

function endpoint(text: string, path: JsonPath, label: string, binding = "JSONRPC"): Endpoint {
  const isUnfilled = placeholdersIn(text).length > 0;
  const url = isUnfilled ? undefined : callableUrl(text, knownBinding(binding));
  return { text, path, label, isUnfilled, address: url && { url, reach: reachOf(url.hostname) } };
}

/** gRPC is addressed as host:port, and a binding of the user's own may have any scheme. */
function callableUrl(text: string, binding: string | undefined): URL | undefined {
  const url = absoluteUrl(binding === "GRPC" ? text.replace(HOST_AND_PORT, "grpc://$1") : text);
  const needsHttp = binding === "JSONRPC" || binding === "HTTP+JSON";
  return needsHttp && !/^https?:$/.test(url?.protocol ?? "") ? undefined : url;
}

/** Stricter than `URL`, which mends blanks and missing slashes, and takes "{{host}}" for a host. */
function absoluteUrl(text: string): URL | undefined {
  // Converting a host name to ASCII takes quadratic time, and DNS allows 253 characters.
  if (/^[^/]*\/\/[^/?#]{1000}/.test(text)) return undefined;
  if (!/^[a-z][a-z\d+.-]*:\/\/[^/]/i.test(text) || /[\s<>\\]|\{\{|\$\{/.test(text)) return undefined;
  const url = URL.parse(text);
  return url && /^[\w.[\]:%-]+$/.test(url.hostname) ? url : undefined;
}

function reachOf(hostname: string): Reach {
  const host = hostname.toLowerCase().replace(/^\[|\]$|\.$/g, "");
  if (/^[\d.]+$|:/.test(host) && ipaddr.isValid(host)) {
    const range = ipaddr.process(host).range();
    if (range === "loopback" || range === "unspecified") return "loopback";
    return ["private", "linkLocal", "uniqueLocal", "carrierGradeNat"].includes(range) ? "private" : "public";
  }
  if (host === "localhost" || host.endsWith(".localhost")) return "loopback";
  return PRIVATE_NAME.test(host) ? "private" : "public";
}
