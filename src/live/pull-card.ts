import { showUrl } from "../http/address.js";
import { httpFetch } from "../http/fetch.js";
import { UserError } from "../specs/common/user-error.js";
import { listOf } from "../specs/common/words.js";
import { isServerTrouble, type PullOptions, serverUrl, statusError } from "./remote.js";
import { type Remark, remarksOnHeaders } from "./serving.js";

const CARD_PATH = "/.well-known/agent-card.json";
const LEGACY_PATH = "/.well-known/agent.json";
const MAX_BYTES = 1_000_000;

const ONLY_AT_LEGACY_PATH: Remark = {
  severity: "warning",
  message: `The card is served only at ${LEGACY_PATH}, where clients of A2A 0.3 and later do not look.`,
  remedy: `Serve it at ${CARD_PATH} too.`,
};

export interface PulledCard {
  /** Where the card was found, fit to show. */
  url: string;
  bytes: Uint8Array;
  remarks: Remark[];
}

export async function pullCard(address: string, { headers, timeoutMs }: PullOptions = {}): Promise<PulledCard> {
  const places = placesToLook(serverUrl(address));
  let obstacle: UserError | undefined;
  for (const place of places) {
    const reply = await httpFetch(place, {
      // Without a version, an agent that also speaks 0.3 serves a translation of its card.
      headers: { accept: "application/json", "a2a-version": "1.0" },
      secretHeaders: headers,
      followOtherOrigins: true,
      maxBytes: MAX_BYTES,
      timeoutMs,
    });
    const url = new URL(reply.url);
    const bytes = new Uint8Array(await reply.arrayBuffer());
    if (reply.ok && !isWebPage(bytes)) {
      const fellBack = place !== places[0] && place.pathname.endsWith(LEGACY_PATH);
      const remarks = [...(fellBack ? [ONLY_AT_LEGACY_PATH] : []), ...remarksOnHeaders(reply.headers)];
      return { url: showUrl(url), bytes, remarks };
    }
    const error = reply.ok ? webPageError(url) : statusError(url, reply.status, "Check the card's address.");
    // A site may answer any unknown path with a page or a 403. But an outage must not bring up an older card.
    if (isServerTrouble(reply.status)) throw error;
    if (reply.status !== 404) obstacle ??= error;
  }
  throw obstacle ?? notFoundError(places);
}

/** A path that does not name a file is an agent's base, or failing that the card's own, as "/v1/card" is. */
function placesToLook(url: URL): URL[] {
  if (url.pathname.endsWith(".json") || url.pathname.includes("/.well-known/")) return [url];
  const base = url.pathname.replace(/\/$/, "");
  const wellKnown = [CARD_PATH, LEGACY_PATH].map((path) => Object.assign(new URL(url), { pathname: base + path }));
  return base ? [...wellKnown, url] : wellKnown;
}

/** By its content, since many servers label JSON as text/html. */
function isWebPage(bytes: Uint8Array): boolean {
  return new TextDecoder().decode(bytes).trimStart().startsWith("<");
}

function webPageError(url: URL): UserError {
  return new UserError(
    `${showUrl(url)} is an HTML page, not an agent card. If it is a login page, exempt the card's path from the login, or send credentials.`,
  );
}

function notFoundError(places: URL[]): UserError {
  return new UserError(
    `No agent card was found: ${listOf(places.map(showUrl))} answered 404 Not Found. Give the card's full URL.`,
  );
}
