import { UserError } from "../specs/common/user-error.js";
import { showUrl } from "./address.js";

/** A request that got no whole answer. An answer with an error status is an answer, not an HttpError. */
export class HttpError extends UserError {
  /** Whether the same request may succeed if it is sent again. The server may have acted on it already. */
  readonly transient: boolean;

  constructor(message: string, { transient = false } = {}) {
    super(message);
    this.transient = transient;
  }
}

const CAUSES: [code: RegExp, transient: boolean, words: string][] = [
  [/^ECONNREFUSED$/, true, "nothing listens there. Check the address, and that the server is running"],
  [/^(?:ENOTFOUND|EAI_)/, true, "the host name was not found. Check its spelling"],
  [/UNREACH$|^EADDRNOTAVAIL$/, true, "there is no route to the host. Check the network"],
  [/CONNECT_TIMEOUT$/, true, "the host does not answer. Check the address, and any firewall or proxy"],
  [
    /CERT|^UNABLE_TO_|^UND_ERR_PRX_TLS$/,
    false,
    "its TLS certificate is expired, for another host or not trusted. Name a private authority in NODE_EXTRA_CA_CERTS",
  ],
  [/^ERR_(?:SSL|TLS)_|^EPROTO$/, false, "the TLS handshake failed. Check that this port serves https"],
  [/^HPE_(?!INVALID_EOF)|^Z_|HEADERS_OVERFLOW$/, false, "the reply is not valid HTTP. Check the scheme and port"],
  [/^bad port$/, false, "the Fetch standard reserves that port for another protocol. Use another port"],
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
      `Could not reach ${showUrl(url)}: the proxy answered ${tunnelStatus}. Check the proxy variables and NO_PROXY.`,
      { transient: Number(tunnelStatus) >= 500 },
    );
  }
  const known = CAUSES.find(([pattern]) => pattern.test(reason));
  return known
    ? new HttpError(`Could not reach ${showUrl(url)}: ${known[2]}.`, { transient: known[1] })
    : new HttpError(`The connection to ${showUrl(url)} broke before the reply was complete. Try again.`, {
        transient: true,
      });
}

function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause instanceof Error ? rootCause(error.cause) : error;
}
