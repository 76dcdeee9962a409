interface CredentialShape {
  name: string;
  pattern: string;
}

const SHAPES: CredentialShape[] = [
  { name: "a GitHub token", pattern: String.raw`\b(?:gh[pousr]_[A-Za-z0-9]{36,}|github_pat_\w{50,})` },
  { name: "a GitLab token", pattern: String.raw`\bglpat-[\w-]{20,}` },
  { name: "an AWS access key", pattern: String.raw`\b(?:AKIA|ASIA)[A-Z0-9]{16}\b` },
  { name: "a Google API key", pattern: String.raw`\bAIza[\w-]{35,}` },
  { name: "a Google OAuth secret", pattern: String.raw`\b(?:ya29\.[\w.-]{30,}|GOCSPX-[\w-]{28,})` },
  { name: "an Anthropic API key", pattern: String.raw`\bsk-ant-[a-z]{3,5}\d\d-[\w-]{32,}` },
  {
    name: "an OpenAI API key",
    pattern: String.raw`\bsk-(?:(?:proj|svcacct|admin)-[\w-]{40,}|[A-Za-z0-9]{40,})`,
  },
  { name: "a Slack token", pattern: String.raw`\bxox[abeprs]-\d{6,15}-[\w-]{20,}` },
  { name: "a Slack webhook", pattern: String.raw`\bhooks\.slack\.com/services/T\w{8,12}/B\w{8,12}/\w{24,}` },
  { name: "a Stripe key", pattern: String.raw`\b[sr]k_live_[A-Za-z0-9]{20,}` },
  { name: "an npm token", pattern: String.raw`\bnpm_[A-Za-z0-9]{36,}` },
  { name: "a Hugging Face token", pattern: String.raw`\bhf_[A-Za-z0-9]{34,}` },
  {
    name: "a private key",
    // The header alone is how a description names the format: key material has to follow.
    pattern: String.raw`-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----[\s\S]{0,160}?[A-Za-z0-9+/]{40}[\w\s+/=\\]*`,
  },
  { name: "a password in a URL", pattern: String.raw`://[^\s/?#:@"]{0,200}:[^\s/?#@"]{1,200}@` },
];

const ANY_SHAPE = new RegExp(SHAPES.map(({ pattern }) => `(${pattern})`).join("|"), "g");

/** An escape such as "\n" or "%3D" right before a token takes the word boundary away. */
const ANY_SHAPE_ANYWHERE = new RegExp(SHAPES.map(({ pattern }) => pattern.replace(/^\\b/, "")).join("|"), "g");

/** What documentation writes where a secret would go. */
const STAND_IN = /EXAMPLE|x{8}|X{8}|0{12}|:(?:\$|<|\{|\[|\*+@|x+@|\.\.\.@)/;
const STAND_IN_PASSWORDS = [
  /:(?:your|my|db)?[_-]?(?:(?:secret)?pass(?:word|wd)?|pwd?|secret|token)\d{0,6}@$/i,
  /:(?:change[_-]?(?:me|it)|tiger|hunter2|admin|guest|root|postgres|test|demo|bar|1234(?:56?)?)@$/i,
  // A plain word that repeats the user's name.
  /^:\/\/([A-Za-z][a-z_-]{0,15}(?:\d[a-z]?)?):\1@$/,
];

export interface Credential {
  name: string;
  offset: number;
  length: number;
}

/** `inProse` lets "postgres://user:password@host" pass, as descriptions show it; in an address it is a password. */
export function findCredentials(text: string, inProse = true): Credential[] {
  const found: Credential[] = [];
  ANY_SHAPE.lastIndex = 0;
  for (let match = ANY_SHAPE.exec(text); match; match = ANY_SHAPE.exec(text)) {
    const [secret, ...groups] = match;
    const shape = SHAPES[groups.findIndex((group) => group !== undefined)];
    if (!shape || STAND_IN.test(secret)) continue;
    if (inProse && STAND_IN_PASSWORDS.some((pattern) => pattern.test(secret))) continue;
    found.push({ name: shape.name, offset: match.index, length: secret.length });
  }
  return found;
}

/** Hides whatever has the shape of a credential, stand-ins included: hiding too much costs nothing. */
export function redact(text: string): string {
  return text.replace(ANY_SHAPE_ANYWHERE, (secret) => (secret.startsWith("://") ? "://[redacted]@" : "[redacted]"));
}

/** Whether any of a file's own text may be shown. JSON's escapes could hide a credential from `redact`, or split one. */
export function isFitToShow(source: string): boolean {
  const unescaped = source
    .replace(/\\u([\da-f]{4})/gi, (_escape, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replaceAll("\\/", "/")
    .replace(/\\[bfnrt]|\0/g, (match) => (match === "\0" ? "" : " "));
  return findCredentials(unescaped, false).length === 0;
}
