import { AgentCard } from "@a2a-js/sdk";
import { parseLegacyAgentCard } from "@a2a-js/sdk/compat/v0_3/client";
import { describe, expect, it } from "vitest";
import { UserError } from "../../src/specs/common/user-error.js";
import { current, endpoint, migrate, older, SKILL, URL } from "./cards.js";

const OTHER = "https://agent.example.com/other";
const FLAT_BEARER = { type: "http", scheme: "bearer" };
const BEARER = { httpAuthSecurityScheme: { scheme: "bearer" } };
const KEY = { apiKeySecurityScheme: { location: "header", name: "X-Key" } };
const MACHINE = { tokenUrl: OTHER, scopes: { read: "Read" } };
const PERSON = { authorizationUrl: URL, ...MACHINE };
const oauth = (flows) => ({ oauth2SecurityScheme: { flows } });
const needs = (...names) => ({ schemes: Object.fromEntries(names.map((name) => [name, { list: [] }])) });
const reading = (name) => ({ schemes: { [name]: { list: ["read"] } } });
const secured = (securitySchemes, ...securityRequirements) => ({ securitySchemes, securityRequirements });
const serving = (...supportedInterfaces) => ({ supportedInterfaces });
const sharedUrl = older({ additionalInterfaces: [{ url: URL, transport: "HTTP+JSON" }] });
const bothKeys = current({ ...secured({ a: BEARER }, needs("a")), security: [{}] });

/** Each row: the card, the fields of its 1.0 form, and the answers that it must ask for. */
describe.each([
  ["a 0.3 card", older(), {}],
  ["a legacy card", older({ protocolVersion: undefined }), serving(endpoint("0.2")), { speaks: "0.2.5" }],
  ["a claim of 1.0", older({ protocolVersion: "1.0.0" }), serving(endpoint("1.0"))],
  [
    "further interfaces, folding repeats",
    older({
      preferredTransport: "HTTP+JSON",
      additionalInterfaces: [
        { url: URL, transport: "http+json" },
        { url: "agent.example.com:443", transport: "GRPC" },
      ],
    }),
    serving(endpoint("0.3", "HTTP+JSON"), endpoint("0.3", "GRPC", "agent.example.com:443")),
  ],
  [
    "a second binding that moves",
    sharedUrl,
    serving(endpoint(), endpoint("0.3", "HTTP+JSON", OTHER)),
    { "additionalInterfaces.0.sharedUrl": OTHER },
  ],
  ["a second binding that goes", sharedUrl, {}, { "additionalInterfaces.0.sharedUrl": "drop" }],
  ["a relative endpoint", older({ url: "/a2a" }), {}, { url: URL }],
  ["a placeholder", older({ url: "${BASE}/a2a" }), serving(endpoint("0.3", "JSONRPC", "${BASE}/a2a"))],
  ["a leftover url", current({ url: URL, protocolVersion: "0.3.0" }), {}],
  [
    "a hybrid with a second endpoint",
    older(serving(endpoint("1.0", "JSONRPC", OTHER))),
    serving(endpoint("1.0", "JSONRPC", OTHER), endpoint()),
  ],
  [
    "a bare interface",
    current(serving(URL)),
    {},
    { "supportedInterfaces.0.protocolBinding": "JSONRPC", speaks: "0.3" },
  ],
  [
    "the extended card",
    older({ supportsAuthenticatedExtendedCard: true, capabilities: undefined }),
    { capabilities: { extendedAgentCard: true } },
  ],
  [
    "capabilities at the top",
    older({ streaming: true, extensions: [{ uri: URL }] }),
    { capabilities: { streaming: true, extensions: [{ uri: URL }] } },
  ],
  [
    "capabilities only at the top",
    older({ capabilities: undefined, streaming: true, pushNotifications: false }),
    { capabilities: { streaming: true, pushNotifications: false } },
  ],
  [
    "a capability in both places",
    older({ streaming: true, capabilities: { streaming: false } }),
    { capabilities: { streaming: false } },
  ],
  [
    "a flow that lacks the required scope",
    older({
      securitySchemes: {
        o: {
          type: "oauth2",
          flows: { authorizationCode: { ...PERSON, scopes: { own: "" } }, clientCredentials: MACHINE },
        },
      },
      security: [{ o: ["read"] }],
    }),
    secured(
      {
        o: oauth({ authorizationCode: { ...PERSON, scopes: { own: "" } } }),
        "o-clientCredentials": oauth({ clientCredentials: MACHINE }),
      },
      reading("o-clientCredentials"),
    ),
  ],
  [
    "misspelt keys",
    older({ description: undefined, descripton: "Typo.", capabilities: { push_notifications: true } }),
    { description: "Typo.", capabilities: { pushNotifications: true } },
  ],
  ["a key in the singular", older({ skills: [{ ...SKILL, tags: undefined, tag: "books" }] }), {}],
  ["keys that only look like typos", older({ icon: "📚", capabilities: { extension: "none" } }), {}],
  [
    "values that are for the fix command",
    older({ capabilities: { streaming: "True" }, iconUrl: null, preferredTransport: "rest", security: null }),
    { capabilities: { streaming: "True" }, iconUrl: null, ...serving(endpoint("0.3", "rest")) },
  ],
  [
    "missing fields",
    older({ version: "", provider: "Books", skills: [{ ...SKILL, tags: [] }] }),
    { provider: { organization: "Books", url: OTHER }, skills: [{ ...SKILL, tags: ["a", "b"] }] },
    { version: "2.0.0", "provider.url": OTHER, "skills.find.tags": "a, b" },
  ],
  [
    "no skills",
    older({ skills: [] }),
    {},
    Object.fromEntries(Object.entries(SKILL).map(([key, value]) => [`skills.0.${key}`, String(value)])),
  ],
  ["no authentication", older({ authentication: { schemes: ["none"], credentials: null } }), {}],
  [
    "optional authentication",
    older({ authentication: { schemes: ["bearer", "none"] } }),
    secured({ bearer: BEARER }, needs("bearer"), needs()),
  ],
  [
    "a legacy API key",
    older({ authentication: { schemes: ["apiKey"] } }),
    secured({ apiKey: KEY }, needs("apiKey")),
    { "schemes.apiKey.location": "header", "schemes.apiKey.name": "X-Key" },
  ],
  [
    "legacy schemes as objects",
    older({ authentication: [{ type: "bearer" }, { type: "apiKey", in: "header", name: "X-Key" }] }),
    secured({ bearer: BEARER, apiKey: KEY }, needs("bearer"), needs("apiKey")),
  ],
  [
    "a legacy word for a defined scheme",
    older({ authentication: { schemes: ["Bearer"] }, securitySchemes: { jwt: FLAT_BEARER } }),
    secured({ jwt: BEARER }, needs("jwt")),
  ],
  [
    "a legacy way that the requirements forbid",
    older({ authentication: { schemes: ["none"] }, securitySchemes: { a: FLAT_BEARER }, security: [{ a: [] }] }),
    secured({ a: BEARER }, needs("a")),
    { authentication: "drop" },
  ],
  [
    "several flows, on a skill too",
    older({
      securitySchemes: { o: { type: "oauth2", flows: { authorizationCode: PERSON, clientCredentials: MACHINE } } },
      skills: [{ ...SKILL, security: [{ o: ["read"] }] }],
    }),
    {
      securitySchemes: {
        o: oauth({ authorizationCode: PERSON }),
        "o-clientCredentials": oauth({ clientCredentials: MACHINE }),
      },
      skills: [{ ...SKILL, securityRequirements: [reading("o"), reading("o-clientCredentials")] }],
    },
  ],
  [
    "an undefined scheme named like a prototype",
    older({ security: [{ ["__proto__"]: [] }] }),
    secured({ ["__proto__"]: BEARER }, needs("__proto__")),
    { "schemes.__proto__.type": "bearer" },
  ],
  [
    "a scheme in both shapes",
    current({ securitySchemes: { a: { ...FLAT_BEARER, ...BEARER } }, securityRequirements: [{ a: [] }] }),
    secured({ a: BEARER }, needs("a")),
  ],
  ["two lists of requirements, merged", bothKeys, secured({ a: BEARER }, needs("a"), needs()), { security: "keep" }],
  ["two lists of requirements, one dropped", bothKeys, secured({ a: BEARER }, needs("a")), { security: "drop" }],
  ["a stray key about authentication", older({ extra: { auth: "token" } }), {}, { extra: "drop" }],
])("%s", (_, card, fields, answers = {}) => {
  it("asks for just what it cannot know, and changes nothing until then", () => {
    const { text, questions } = migrate(card);
    expect(questions.map(({ name }) => name)).toEqual(Object.keys(answers));
    expect(text === JSON.stringify(card, null, 2)).toBe(questions.length > 0);
  });

  it("becomes a 1.0 card that needs no second migration", () => {
    const { text } = migrate(card, answers);
    expect(JSON.parse(text)).toEqual(current(fields));
    expect(migrate(text)).toEqual({ text, questions: [], homeless: [], warnings: [] });
  });
});

it("keeps the file's BOM, tabs, line ends, key order and spellings", () => {
  const file = (...lines) => `\ufeff${["{", ...lines.map((line) => `\t${line}`), "}", ""].join("\r\n")}`;
  const name = '"name": "Caf\\u00e9", "description": "d", "version": "1",';
  const rest = [
    '"defaultInputModes": ["text"], "defaultOutputModes": ["text"],',
    `"skills": [${JSON.stringify(SKILL)}]`,
  ];
  const before = file(
    name,
    `"url": "${URL}",`,
    '"capabilities": { "streaming": true, "stateTransitionHistory": false },',
    ...rest,
  );
  expect(migrate(before, {}, "0.3").text).toBe(
    file(
      name,
      '"supportedInterfaces": [',
      "\t{",
      `\t\t"url": "${URL}",`,
      '\t\t"protocolBinding": "JSONRPC",',
      '\t\t"protocolVersion": "0.3"',
      "\t}",
      "],",
      '"capabilities": { "streaming": true },',
      ...rest,
    ),
  );
});

it("asks for an OAuth flow, then for its details", () => {
  const card = older({ authentication: { schemes: ["oauth2"] } });
  const flow = { "schemes.oauth2.flow": "clientCredentials" };
  expect(migrate(card, flow).questions[0]).toEqual({
    name: "schemes.oauth2.tokenUrl",
    message: 'Scheme "oauth2" lacks the tokenUrl of its clientCredentials flow. Give an absolute URL.',
  });
  const { text } = migrate(card, { ...flow, "schemes.oauth2.tokenUrl": OTHER, "schemes.oauth2.scopes": "read" });
  expect(JSON.parse(text).securitySchemes.oauth2).toEqual(
    oauth({ clientCredentials: { tokenUrl: OTHER, scopes: { read: "" } } }),
  );
});

it("lists each homeless key at its path in the file, and keeps free-form objects", () => {
  const capabilities = { extensions: [{ uri: URL, params: { any_key: 1 } }] };
  const { text, homeless } = migrate(
    older({
      $schema: "card.json",
      author: "Books",
      protocolVersions: ["0.3"],
      capabilities: { ...capabilities, stateTransitionHistory: true },
      skills: [{ ...SKILL, price: 1 }],
    }),
  );
  expect(homeless).toEqual([
    ["capabilities", "stateTransitionHistory"],
    ["skills", 0, "price"],
    ["author"],
    ["protocolVersions"],
  ]);
  expect(JSON.parse(text)).toEqual(current({ $schema: "card.json", capabilities }));
});

it.each([
  [older({ protocolVersion: "0.2.9" }), undefined, "speaks A2A 0.2, which today's clients cannot call"],
  [older(), "1.0", "said protocol version 0.3. It now says 1.0"],
  [older({ protocolVersion: "1.0" }), undefined, "the claim is kept"],
  [older(serving(endpoint("1.0"))), undefined, "speaks 0.3 too"],
  [older({ authentication: { schemes: ["bearer"] } }), undefined, "ignored the old key"],
])("warns of what clients will see: %#", (card, speaks, warning) => {
  expect(migrate(card, {}, speaks).warnings).toEqual([expect.stringContaining(warning)]);
});

const signatures = [{ protected: "e30", signature: "c2ln" }];

it("leaves a clean 1.0 card alone, even a signed one", () => {
  const card = JSON.stringify(current({ signatures, ...secured({ a: BEARER }, { schemes: { a: {} } }, {}) }));
  expect(migrate(card)).toEqual({ text: card, questions: [], homeless: [], warnings: [] });
});

it.each([
  ["a signed card", () => migrate(older({ signatures })), "void the signature"],
  ["an unknown answer", () => migrate(older({ url: "" }), { uri: URL }), 'named "uri". It asks for url.'],
  ["a bad answer", () => migrate(older({ url: "" }), { url: "/a2a" }), "Give an absolute URL."],
  ["a bad version", () => migrate(older(), {}, "latest"), "Give MAJOR.MINOR"],
  ["an unreadable requirement", () => migrate(older({ security: [{ a: true }] })), "could weaken authentication"],
  ["a scheme of two kinds", () => migrate(current({ securitySchemes: { a: { ...KEY, ...BEARER } } })), "two kinds"],
  ["a list of schemes", () => migrate(older({ securitySchemes: [FLAT_BEARER] })), "is not an object"],
  ["what is no object", () => migrate("[]"), "not a JSON object"],
])("refuses %s", (_, run, reason) => {
  expect(run).toThrow(UserError);
  expect(run).toThrow(reason);
});

it("gives the official SDK the endpoints, skills and security that it read in the 0.3 card", () => {
  const card = older({
    preferredTransport: "JSONRPC",
    additionalInterfaces: [{ url: OTHER, transport: "HTTP+JSON" }],
    securitySchemes: {
      key: { type: "apiKey", in: "header", name: "X-Key", description: "From the desk." },
      jwt: { ...FLAT_BEARER, bearerFormat: "JWT" },
      oauth: { type: "oauth2", flows: { authorizationCode: PERSON } },
      oidc: { type: "openIdConnect", openIdConnectUrl: OTHER },
      tls: { type: "mutualTLS" },
    },
    security: [{ key: [], tls: [] }, { oauth: ["read"] }, {}],
    skills: [{ ...SKILL, security: [{ jwt: [] }, { oidc: ["email"] }] }],
  });
  const before = AgentCard.toJSON(parseLegacyAgentCard(card));
  const after = AgentCard.toJSON(AgentCard.fromJSON(JSON.parse(migrate(card).text)));
  expect(after).toEqual({ ...before, ...serving(endpoint(), endpoint("0.3", "HTTP+JSON", OTHER)) });
  expect(Object.keys(after.securitySchemes)).toHaveLength(5);
});
