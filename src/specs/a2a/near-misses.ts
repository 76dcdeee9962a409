export const BINDINGS = ["JSONRPC", "GRPC", "HTTP+JSON"];

const BINDING_SPELLINGS: [RegExp, string][] = [
  [/^jsonrpc(2|20|http)?$/, "JSONRPC"],
  [/^grpc$/, "GRPC"],
  [/^(rest|restful|httpjson|jsonhttp|httprest)$/, "HTTP+JSON"],
];

const MODE_SPELLINGS = new Map([
  ["text", "text/plain"],
  ["json", "application/json"],
  ["markdown", "text/markdown"],
  ["html", "text/html"],
]);

/** The standard binding that a spelling such as "json-rpc" or "REST" stands for. */
export function knownBinding(spelling: string): string | undefined {
  if (BINDINGS.includes(spelling)) return spelling;
  const word = spelling.toLowerCase().replace(/[^a-z\d]/g, "");
  return BINDING_SPELLINGS.find(([pattern]) => pattern.test(word))?.[1];
}

/** The media type that a bare word such as "text" stands for. */
export function knownMode(spelling: string): string | undefined {
  return MODE_SPELLINGS.get(spelling.toLowerCase());
}
