import { isLoopback, parseHttpUrl, showUrl } from "../http/address.js";
import { UserError } from "../specs/common/user-error.js";
import type { Clock } from "./client.js";
import type { Destination } from "./destination.js";
import { googleDestination } from "./google/destination.js";
import { plainDestination } from "./plain.js";

/** An empty string counts as absent, as an unset input of an action is one. */
export interface DestinationOptions {
  project?: string;
  location?: string;
  url?: string;
  token?: string;
  clock?: Clock;
}

/** Checks the settings and sends nothing, so a pull request finds a wrong one without a token. */
export function openDestination({ project, location, url, token, clock }: DestinationOptions): Destination {
  const base = url ? readUrl(url) : undefined;
  const access = { token: readToken(token), clock };
  if (project) return googleDestination({ project, location: location || "global", base, ...access });
  if (base) return plainDestination({ base, ...access });
  throw new UserError("There is no registry to register with. Give a Google Cloud project, or a catalogue's URL.");
}

function readUrl(text: string): URL {
  const url = parseHttpUrl(text);
  if (!url) throw new UserError("The registry URL is not a URL. It has to start with https://.");
  if (url.username || url.password || url.search || url.hash) {
    throw new UserError(
      `The registry URL ${showUrl(url)} has a login, a query or a fragment. Remove it: the token is the one credential.`,
    );
  }
  if (url.protocol === "http:" && !isLoopback(url)) {
    throw new UserError(`The registry URL ${showUrl(url)} is plain http, which would expose the token. Use https.`);
  }
  return url;
}

function readToken(text = ""): string | undefined {
  const token = text.trim();
  if (/^[!-~]*$/.test(token)) return token || undefined;
  throw new UserError(
    'The registry token has a space, a line break or a character outside ASCII. Give the access token alone: no "Bearer", and no key file.',
  );
}
