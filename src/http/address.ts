import { clip } from "../specs/common/words.js";

/** URL has already turned "127.1" and "0x7f000001" into the dotted form. */
export function isLoopback({ hostname }: URL): boolean {
  return hostname === "localhost" || hostname === "[::1]" || /^127(?:\.\d+){3}$/.test(hostname);
}

export function parseHttpUrl(text: string | URL, base?: URL): URL | undefined {
  const url = URL.parse(String(text), base?.href);
  return url?.protocol === "http:" || url?.protocol === "https:" ? url : undefined;
}

/** The one way for an address to enter a message: the user, the password and the query may all hold a secret. */
export function showUrl(url: URL): string {
  return clip(url.origin + url.pathname, 200);
}
