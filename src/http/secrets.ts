import { validateHeaderName, validateHeaderValue } from "node:http";
import { unescape as percentDecode } from "node:querystring";
import { isLoopback, showUrl } from "./address.js";
import { HttpError } from "./http-error.js";

export type HeaderValues = Readonly<Record<string, string>>;

/** The caller's secret headers, and the URL's user and password as one more. Throws if they cannot be sent safely. */
export function secretsFor(url: URL, given: HeaderValues): Map<string, string> {
  const secrets = new Map<string, string>();
  if (url.username || url.password) {
    const login = Buffer.from(percentDecode(`${url.username}:${url.password}`));
    secrets.set("authorization", `Basic ${login.toString("base64")}`);
  }
  for (const [name, value] of Object.entries(given)) secrets.set(name.toLowerCase(), value.trim());

  const refusal = `Credentials were not sent to ${showUrl(url)}`;
  if (secrets.size > 0 && url.protocol === "http:" && !isLoopback(url)) {
    throw new HttpError(`${refusal}: plain http would expose them. Use an https URL.`);
  }
  try {
    for (const [name, value] of secrets) {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    }
  } catch {
    // Left to fetch, the error would repeat the value.
    throw new HttpError(`${refusal}: a header cannot hold them. Look for a line break or a stray character.`);
  }
  return secrets;
}
