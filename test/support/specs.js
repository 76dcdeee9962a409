// Small specs that earn no finding at all. A field that is set to undefined is left out of the JSON.

export const skill = (fields) => ({
  id: "locate-book",
  name: "Locate a book",
  description: "Tells which shelf holds a title.",
  tags: ["library"],
  examples: ["Where is the star atlas?"],
  ...fields,
});

const anyCard = () => ({
  name: "Shelf Finder",
  description: "Finds books in the library.",
  version: "1.4.0",
  capabilities: { streaming: true },
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  skills: [skill()],
});

export const endpoint = (url = "https://shelf.example.com/a2a", fields = {}) => ({
  url,
  protocolBinding: "JSONRPC",
  protocolVersion: "1.0",
  ...fields,
});

export const card = (fields) => ({
  ...anyCard(),
  supportedInterfaces: [endpoint()],
  securitySchemes: { staff: { httpAuthSecurityScheme: { scheme: "Bearer" } } },
  securityRequirements: [{ schemes: { staff: { list: [] } } }],
  ...fields,
});

/** A card with its own name and endpoint, so that several can share a repository. */
export const namedCard = (name, fields) =>
  card({ name, supportedInterfaces: [endpoint(`https://example.com/${encodeURIComponent(name)}`)], ...fields });

export const card03 = (fields) => ({
  ...anyCard(),
  protocolVersion: "0.3.0",
  url: "https://shelf.example.com/a2a",
  preferredTransport: "JSONRPC",
  securitySchemes: { staff: { type: "http", scheme: "Bearer" } },
  security: [{ staff: [] }],
  ...fields,
});

/** Its one finding is that it is legacy. */
export const legacyCard = (fields) => ({
  ...anyCard(),
  url: "https://shelf.example.com/a2a",
  authentication: { schemes: ["bearer"] },
  ...fields,
});

export const tool = (fields) => ({
  name: "find_book",
  description: "Finds a book by its title.",
  inputSchema: { type: "object", properties: { title: { type: "string", description: "The book's title." } } },
  annotations: { readOnlyHint: true },
  ...fields,
});

export const toolList = (...tools) => ({ tools: tools.length > 0 ? tools : [tool()] });

export const pretty = (json) => `${JSON.stringify(json, null, 2)}\n`;
