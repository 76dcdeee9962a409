import { createHash } from "node:crypto";

const MAX_ID_LENGTH = 63;

/** Revised Romanization, letter by letter, in the order of Unicode's Hangul Jamo block. */
const JAMO = new Map([
  ...fromCodePoint(0x1100, "g,kk,n,d,tt,r,m,b,pp,s,ss,,j,jj,ch,k,t,p,h"),
  ...fromCodePoint(0x1161, "a,ae,ya,yae,eo,e,yeo,ye,o,wa,wae,oe,yo,u,wo,we,wi,yu,eu,ui,i"),
  ...fromCodePoint(0x11a8, "k,k,k,n,n,n,t,l,k,m,l,l,l,p,l,m,p,p,t,t,ng,t,t,k,t,p,t"),
]);

/** Frozen, unlike the names that discovery knows: a catalogue's ids derive from it, and a new id is a second service. */
const SPEC_FILE_NAME = /(?:^|[._-])(?:agent[_-]?card|toolspec|(?:mcp-)?tools)$|^agent$/i;
const COMMON_FOLDER = /^(?:\.?well-known|public|static|src|dist|build|out|specs?|servers|agents|agent[_-]cards)$/i;

function fromCodePoint(first: number, spellings: string): [string, string][] {
  return spellings.split(",").map((spelling, index) => [String.fromCodePoint(first + index), spelling]);
}

/** Lower-case words joined by hyphens. Empty when the text has letters of a script that this cannot spell. */
export function slug(text: string): string {
  const letters = [...text.normalize("NFKD").replace(/\p{M}/gu, "")];
  const latin = letters.map((letter) => JAMO.get(letter) ?? letter).join("");
  if (/[^\P{L}\p{Script=Latin}]/u.test(latin)) return "";
  return (latin.toLowerCase().match(/[a-z0-9]+/g) ?? []).join("-");
}

/** The part of a path that tells a spec from the others: "weather" in servers/weather/toolspec.json. */
export function labelOf(path: string, repository: string): string {
  const folders = path.split("/");
  const stem = (folders.pop() ?? "").replace(/\.json$/i, "").replace(SPEC_FILE_NAME, "");
  return stem || folders.findLast((folder) => !COMMON_FOLDER.test(folder)) || repositoryName(repository);
}

function repositoryName(repository: string): string {
  return repository.slice(repository.lastIndexOf("/") + 1).toLowerCase();
}

/** An id that every destination takes: 4 to 63 of a-z, 0-9 and "-", from a letter to a letter or digit. */
export function toId(words: string, suffix?: string): string {
  const tail = suffix ? `-${suffix}` : "";
  const head = /^[a-z].{3}/.test(words) ? words : `service-${words}`;
  return head.slice(0, MAX_ID_LENGTH - tail.length).replace(/-$/, "") + tail;
}

export function digest(length: number, ...parts: string[]): string {
  return createHash("sha256").update(parts.join("\n")).digest("hex").slice(0, length);
}
