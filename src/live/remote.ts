import { STATUS_CODES } from "node:http";
import { parseHttpUrl, showUrl } from "../http/address.js";
import type { HeaderValues } from "../http/secrets.js";
import { UserError } from "../specs/common/user-error.js";

export interface PullOptions {
  /** All are treated as secrets. */
  headers?: HeaderValues;
  timeoutMs?: number;
}

export function serverUrl(address: string): URL {
  const url = parseHttpUrl(address);
  if (!url) throw new UserError("The server's address is not a URL. It has to start with https:// or http://.");
  return url;
}

/** Leaves out the body, in which a server may repeat the credentials that it was sent. */
export function statusError(url: URL, status: number, otherwise: string): UserError {
  const answer = `${status} ${STATUS_CODES[status] ?? ""}`.trim();
  return new UserError(`${showUrl(url)} answered ${answer}. ${adviceFor(status) ?? otherwise}`);
}

export function isServerTrouble(status: number): boolean {
  return status === 429 || status >= 500;
}

function adviceFor(status: number): string | undefined {
  if (status === 401 || status === 403) return "It wants credentials, or refuses the ones that were sent.";
  return isServerTrouble(status) ? "Look at the server's log, or try again later." : undefined;
}
