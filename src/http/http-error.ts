import { UserError } from "../specs/common/user-error.js";
import { showUrl } from "./address.js";

export type HttpFailure =
  /** No connection was made, so the request was not sent. */
  | "unreachable"
  /** The connection broke. The server may have acted on the request. */
  | "dropped"
  /** The time limit passed. The server may have acted on the request. */
  | "timeout"
  /** A limit, a certificate, a proxy or a wrong address stands in the way, and will do so again. */
  | "refused";

/** A request that got no whole answer. An answer with an error status is an answer, not an HttpError. */
export class HttpError extends UserError {
  readonly kind: HttpFailure;

  constructor(kind: HttpFailure, message: string) {
    super(message);
    this.kind = kind;
  }

  /** Whether the same request may succeed if it is sent again. */
  get transient(): boolean {
    return this.kind !== "refused";
  }
}

const CAUSES: [code: RegExp, kind: HttpFailure, words: string][] = [
  [/^ECONNREFUSED$/, "unreachable", "nothing listens there. Check the address, and that the server is running"],
  [/^(?:ENOTFOUND|EAI_)/, "unreachable", "the host name was not found. Check its spelling"],
  [/UNREACH$|^EADDRNOTAVAIL$/, "unreachable", "there is no route to the host. Check the network"],
  [/CONNECT_TIMEOUT$/, "unreachable", "the host does not answer. Check the address, and any firewall or proxy"],
  [
    /CERT|^UNABLE_TO_|^UND_ERR_PRX_TLS$/,
    "refused",
    "its TLS certificate is expired, for another host or not trusted. Name a private authority in NODE_EXTRA_CA_CERTS",
  ],
  [/^ERR_(?:SSL|TLS)_|^EPROTO$/, "refused", "the TLS handshake failed. Check that this port serves https"],
  [/^HPE_(?!INVALID_EOF)|^Z_|HEADERS_OVERFLOW$/, "refused", "the reply is not valid HTTP. Check the scheme and port"],
  [/^bad port$/, "refused", "the Fetch standard reserves that port for another protocol. Use another port"],
];

/** Puts what fetch threw into words. */
export function explainFailure(error: unknown, url: URL): HttpError {
  const cause = rootCause(error);
  if (cause instanceof HttpError) return cause;
  const { code, message = "" } = cause as Partial<NodeJS.ErrnoException>;
  const reason = typeof code === "string" ? code : message;
  const tunnelStatus = /^Proxy response \((\d+)\)/.exec(message)?.[1];
  if (tunnelStatus) {
    return new HttpError(
      Number(tunnelStatus) >= 500 ? "unreachable" : "refused",
      `Could not reach ${showUrl(url)}: the proxy answered ${tunnelStatus}. Check the proxy variables and NO_PROXY.`,
    );
  }
  const known = CAUSES.find(([pattern]) => pattern.test(reason));
  return known
    ? new HttpError(known[1], `Could not reach ${showUrl(url)}: ${known[2]}.`)
    : new HttpError("dropped", `The connection to ${showUrl(url)} broke before the reply was complete. Try again.`);
}

function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause instanceof Error ? rootCause(error.cause) : error;
}
