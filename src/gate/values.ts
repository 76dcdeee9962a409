/**
 * Puts each variable's name back in place of its value, which may be a secret. For words that no rule has made, such as
 * a server's. Only a whole word counts, or "prod" would garble "production".
 */
export function hideValues(text: string, vars: ReadonlyMap<string, string>): string {
  const names = new Map([...vars].filter(([, value]) => value !== "").map(([name, value]) => [value, name]));
  if (names.size === 0) return text;
  const longestFirst = [...names.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map(asWholeWord).join("|"), "g");
  return text.replace(pattern, (value) => `\${${names.get(value)}}`);
}

function asWholeWord(value: string): string {
  const literal = value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return `${/^\w/.test(value) ? "\\b" : ""}${literal}${/\w$/.test(value) ? "\\b" : ""}`;
}
