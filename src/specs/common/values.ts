/** A shorter value is no secret, and is hidden only as a whole word, or "prod" would garble "production". */
const SHORTEST_SECRET = 8;
/** So little of a value's start gives nothing away. */
const HARMLESS_START = 3;

/** Puts each variable's name back in place of its value, which may be a secret. */
export function hideValues(text: string, vars: ReadonlyMap<string, string>): string {
  const filled = [...vars].filter(([, value]) => value !== "");
  if (filled.length === 0) return text;
  const names = new Map(
    filled.flatMap(([name, value]) => spellingsIn(text, value).map((each) => [each, name] as const)),
  );
  const longestFirst = [...names.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map(toPattern).join("|"), "g");
  return text.replace(pattern, (value) => `\${${names.get(value)}}`);
}

/** The value as it is, as JSON writes it, and each start of it after which a long text was cut. */
function spellingsIn(text: string, value: string): string[] {
  const starts = text.includes("…") && value.length >= SHORTEST_SECRET ? value.length - HARMLESS_START - 1 : 0;
  const cut = Array.from({ length: starts }, (_, index) => `${value.slice(0, HARMLESS_START + 1 + index)}…`);
  return [value, JSON.stringify(value).slice(1, -1), ...cut.filter((start) => text.includes(start))];
}

function toPattern(value: string): string {
  const literal = value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  if (value.length >= SHORTEST_SECRET || value.endsWith("…")) return literal;
  return `${/^\w/.test(value) ? "\\b" : ""}${literal}${/\w$/.test(value) ? "\\b" : ""}`;
}

/** The variables whose values could be secrets. A short one, such as "1.0", also occurs in our own words. */
export function possibleSecrets(vars: ReadonlyMap<string, string>): Map<string, string> {
  return new Map([...vars].filter(([, value]) => value.length >= SHORTEST_SECRET));
}
