import { describe } from "vitest";
import { card, card03, endpoint, legacyCard, skill } from "../support/specs.js";
import { respelt, SPEC, TRIM, table } from "./support.js";

const URL = "https://shelf.example.com/a2a";
const at = (...interfaces) => card({ supportedInterfaces: interfaces });
const withSkill = (fields, make = card) => make({ skills: [skill(fields)] });
const can = (capabilities, make = card) => make({ capabilities });
const LEGACY = "error legacy-card";

describe("versions", () =>
  table([
    [card({ $schema: "./agent-card.schema.json" })],
    [card03()],
    [card03({ protocolVersion: "0.3" })],
    [at(endpoint(URL, { protocolVersion: "0.3", tenant: "east" }))],
    [legacyCard(), LEGACY, { says: "specgate migrate" }],
    [legacyCard(), "warning legacy-card", SPEC],
    [card03({ protocolVersion: "0.2.5" }), `${LEGACY} /protocolVersion`],
    [legacyCard({ url: undefined }), LEGACY, { ...SPEC, says: "names no endpoint" }],
    [card03({ protocolVersion: "1.0" }), "error protocol-version /protocolVersion"],
    [card({ supportedInterfaces: undefined }), "error missing-field", { says: '"supportedInterfaces"' }],
    [card03({ supportedInterfaces: null }), "error leftover-field /supportedInterfaces key", { fix: card03() }],
    [card({ supportedInterfaces: null }), "error wrong-type /supportedInterfaces"],
    [card03({ protocolVersion: 0.3 }), "error wrong-type /protocolVersion"],
    [at(endpoint(URL, { protocolVersion: "v1" })), "error invalid-value /supportedInterfaces/0/protocolVersion"],
    [
      at(endpoint(URL, { protocolVersion: "1.0.0" })),
      "notice patch-in-protocol-version /supportedInterfaces/0/protocolVersion",
      { fix: card() },
    ],
    [card(), "warning legacy-file-name", { path: "a/.well-known/agent.json" }],
    [card(), [], { path: "a/.well-known/agent.json", beside: ["a/.well-known/agent-card.json"] }],
    [legacyCard(), LEGACY, { path: ".well-known/agent.json" }],
    [
      card03({ skills: undefined, tools: [{ name: "a", inputSchema: {} }] }),
      ["error no-skills", "warning unknown-key /tools key"],
      { path: "agent-card.json" },
    ],
  ]));

describe("legacy cards", () =>
  table([
    [legacyCard({ owner: "me", authentication: { schemes: ["none"] } }), [LEGACY, "notice no-authentication"]],
    [legacyCard({ authentication: undefined }), [LEGACY, "warning no-authentication"]],
    [legacyCard({ authentication: { type: "bearer" } }), [LEGACY, "error missing-field /authentication"]],
    [legacyCard({ capabilities: undefined }), [LEGACY, "error missing-field"]],
    [legacyCard({ description: undefined }), [LEGACY, "warning undescribed-agent"]],
    [legacyCard({ version: undefined }), [LEGACY, "notice version-not-semver"]],
    [legacyCard({ skills: undefined }), [LEGACY, "warning no-skills"]],
    [withSkill({ id: undefined }, legacyCard), [LEGACY, "error missing-field /skills/0"]],
    [withSkill({ tags: undefined }, legacyCard), [LEGACY, "notice unhelpful-tags /skills/0"]],
    [card03({ authentication: { schemes: ["bearer"] } }), "warning legacy-authentication /authentication"],
    [card({ authentication: { schemes: ["bearer"] } }), "error legacy-authentication /authentication"],
  ]));

describe("cards with both shapes", () => {
  const hybrid = card({ url: URL, preferredTransport: "JSONRPC", protocolVersion: "0.3.0" });
  const twice = at(endpoint(), endpoint(URL, { protocolVersion: "0.3" }));
  const HISTORY = "leftover-field /capabilities/stateTransitionHistory key";
  table([
    [hybrid, "error leftover-field /url key", { guess: card() }],
    [hybrid, "warning leftover-field /url key", { ...SPEC, guess: card() }],
    [{ ...hybrid, security: [{ staff: [] }], supportsAuthenticatedExtendedCard: true }, [], TRIM],
    [card({ url: "https://old.example.com" }), "error leftover-field /url key"],
    [card({ url: URL, preferredTransport: "GRPC" }), "error leftover-field /url key"],
    [
      card({ additionalInterfaces: [{ url: URL, transport: "GRPC" }] }),
      "error leftover-field /additionalInterfaces key",
    ],
    [card({ additionalInterfaces: ["https://old.example.com"] }), "error leftover-field /additionalInterfaces key"],
    [
      card({ additionalInterfaces: [{ url: URL, transport: "jsonrpc" }] }),
      "error leftover-field /additionalInterfaces key",
      { fix: card() },
    ],
    [card({ protocolVersion: "1.0" }), "error leftover-field /protocolVersion key", { fix: card() }],
    [can({ streaming: true, stateTransitionHistory: false }), `error ${HISTORY}`, { fix: card() }],
    [
      card({ supportsAuthenticatedExtendedCard: true }),
      "error leftover-field /supportsAuthenticatedExtendedCard key",
      { fix: can({ streaming: true, extendedAgentCard: true }) },
    ],
    [twice, "error duplicate-interface-url /supportedInterfaces/1/url", { says: "trim: true" }],
    [twice, [], TRIM],
    [twice, [], SPEC],
    [card03({ additionalInterfaces: [{ url: URL, transport: "JSONRPC" }] })],
    [
      respelt(card({ url: URL }), "supportedInterfaces", "supported_interfaces"),
      ["error misspelt-key /supported_interfaces key", "error leftover-field /url key"],
      { fix: card({ url: URL }) },
    ],
    [card03({ supported_interfaces: [endpoint()] }), "warning unknown-key /supported_interfaces key"],
  ]);
});

describe.each([
  ["1.0", card],
  ["0.3", card03],
])("fields of %s", (_version, make) =>
  table([
    ...["name", "description", "version"].flatMap((key) => [
      [make({ [key]: undefined }), "error missing-field", { says: `"${key}"` }],
      [make({ [key]: null }), `error wrong-type /${key}`],
      [make({ [key]: "" }), `error invalid-value /${key}`],
    ]),
    ...["id", "name", "description", "tags"].map((key) => [
      withSkill({ [key]: undefined }, make),
      "error missing-field /skills/0",
    ]),
    [make({ name: " " }), "error invalid-value /name"],
    [withSkill({ id: " \t" }, make), "error invalid-value /skills/0/id"],
    [withSkill({ tags: [] }, make), "error invalid-value /skills/0/tags"],
    [withSkill({ tags: "library" }, make), "error wrong-type /skills/0/tags", { fix: make() }],
    [
      withSkill({ tags: "a, b" }, make),
      "error wrong-type /skills/0/tags",
      { guess: withSkill({ tags: ["a, b"] }, make) },
    ],
    [can({ streaming: "True" }, make), "error wrong-type /capabilities/streaming", { fix: make() }],
    [make({ provider: null }), "error wrong-type /provider", { fix: make() }],
    [make({ provider: { organization: "Library" } }), "error missing-field /provider"],
    [
      make({ provider: { name: "Library", url: URL } }),
      "error misspelt-key /provider/name key",
      { fix: make({ provider: { organization: "Library", url: URL } }) },
    ],
    [respelt(make(), "description", "descripton"), "error misspelt-key /descripton key", { fix: make() }],
    [respelt(make(), "skills", "skils"), "error misspelt-key /skils key", { fix: make() }],
    [make({ icon_url: URL }), "error misspelt-key /icon_url key", { ...SPEC, fix: make({ iconUrl: URL }) }],
    [make({ skills: [] }), "error no-skills /skills"],
    [make({ skills: undefined }), "error no-skills", SPEC],
    [make({ skills: ["locate-book"] }), "error wrong-type /skills/0"],
    [make({ skills: [skill(), skill()] }), "error duplicate-name /skills/1/id"],
    [
      make({ capabilities: undefined }),
      "warning missing-defaults",
      { fix: { ...without(make(), "capabilities"), capabilities: {} } },
    ],
    [
      make({ defaultInputModes: undefined }),
      "error missing-defaults",
      { ...SPEC, guess: { ...without(make(), "defaultInputModes"), defaultInputModes: ["text/plain"] } },
    ],
    [make({ defaultOutputModes: [] }), "error invalid-value /defaultOutputModes"],
    [make({ defaultInputModes: ["text/plain; charset=utf-8", "image/*", "application/ld+json"] })],
    [make({ defaultInputModes: ["text"] }), "warning mode-not-media-type /defaultInputModes/0", { fix: make() }],
    [
      make({ defaultInputModes: ["text/plain", "text"] }),
      "warning mode-not-media-type /defaultInputModes/1",
      { fix: make() },
    ],
    [withSkill({ outputModes: ["file"] }, make), "warning mode-not-media-type /skills/0/outputModes/0"],
    [
      make({ defaultInputModes: ["file"] }),
      "error mode-not-media-type /defaultInputModes/0",
      { config: { clients: ["gemini"] } },
    ],
    [can({ extensions: [{ uri: "urn:loans", params: { any_key: null } }] }, make)],
    [make({ documentationUrl: "/docs" }), "warning invalid-url /documentationUrl"],
    [make({ version: "latest" }), "notice version-not-semver /version"],
    [withSkill({ examples: undefined }, make), "notice skill-without-examples /skills/0"],
    [withSkill({ tags: ["AI", "agent"] }, make), "notice unhelpful-tags /skills/0/tags"],
    [withSkill({ tags: ["AI", "도서"] }, make)],
  ]),
);

function without(object, key) {
  return Object.fromEntries(Object.entries(object).filter(([name]) => name !== key));
}

describe("keys and endpoints", () =>
  table([
    [withSkill({ price: 1 }), "error unknown-key /skills/0/price key"],
    [withSkill({ price: 1 }), "warning unknown-key /skills/0/price key", SPEC],
    [withSkill({ price: 1 }, card03), "warning unknown-key /skills/0/price key"],
    [card(JSON.parse('{ "__proto__": 1 }')), "error unknown-key /__proto__ key"],
    [can({ steaming: true }, card03), "warning misspelt-key /capabilities/steaming key", { guess: card03() }],
    [can({ extensions: [{}] })],
    [can({ extensions: [{}] }, card03), "error missing-field /capabilities/extensions/0"],
    [at(), "error invalid-value /supportedInterfaces"],
    [
      respelt(card(), "supportedInterfaces", "supportedInterface"),
      "error misspelt-key /supportedInterface key",
      { fix: card() },
    ],
    [
      at(respelt(endpoint(), "protocolBinding", "transport")),
      "error misspelt-key /supportedInterfaces/0/transport key",
      { fix: card() },
    ],
    [respelt(card03(), "url", "endpoint"), "error misspelt-key /endpoint key", { fix: card03() }],
    [card({ pushNotifications: true }), "error unknown-key /pushNotifications key", { says: 'into "capabilities".' }],
    [card03({ extensions: [{ uri: URL }] }), "warning unknown-key /extensions key", { says: 'into "capabilities".' }],
    [card03({ extensions: { own: 1 } }), "warning unknown-key /extensions key", { says: '"params"' }],
    [card03({ url: undefined }), "error missing-field"],
    [
      at(endpoint(URL, { protocolBinding: "REST" })),
      "warning unknown-transport /supportedInterfaces/0/protocolBinding",
      { fix: at(endpoint(URL, { protocolBinding: "HTTP+JSON" })) },
    ],
    [card03({ preferredTransport: "json-rpc" }), "warning unknown-transport /preferredTransport", { fix: card03() }],
    [card03({ preferredTransport: "HTTP" }), "warning unknown-transport /preferredTransport"],
    [
      card03({ preferredTransport: undefined }),
      "warning no-preferred-transport",
      { fix: { ...without(card03(), "preferredTransport"), preferredTransport: "JSONRPC" } },
    ],
    ...["v1/message:send", "tasks/send", "SendMessage", ".well-known/agent-card.json", "agent.json"].map((tail) => [
      card03({ url: `${URL}/${tail}` }),
      "warning endpoint-path /url",
    ]),
    [card03({ url: `${URL}/messages` })],
  ]));

describe("security", () => {
  const declaring = (staff, make = card, fields = {}) => make({ securitySchemes: { staff }, ...fields });
  const requiring = (...securityRequirements) => card({ securityRequirements });
  const key = (location) => ({ apiKeySecurityScheme: { location, name: "key" } });
  const oauth = (flows) => ({ oauth2SecurityScheme: { flows } });
  const flow = { tokenUrl: URL, scopes: { read: "Read shelves." } };
  const bearer = card().securitySchemes.staff;
  const needs = (name, ...list) => [{ schemes: { [name]: { list } } }];
  const open = { securitySchemes: undefined, securityRequirements: undefined };
  const STAFF = "/securitySchemes/staff";
  const FLOWS = `${STAFF}/oauth2SecurityScheme/flows`;
  const SHAPE = "security-requirement-shape";
  const oldKey = without(card({ security: [{ staff: [] }] }), "securityRequirements");
  table([
    ...[key("header"), { mtlsSecurityScheme: {} }, oauth({ deviceCode: { ...flow, deviceAuthorizationUrl: URL } })].map(
      (scheme) => [declaring(scheme)],
    ),
    [
      declaring(
        { type: "oauth2", flows: { clientCredentials: flow, authorizationCode: { ...flow, authorizationUrl: URL } } },
        card03,
      ),
    ],
    [
      declaring({ type: "apiKey", in: "header", name: "key" }),
      `error security-scheme-shape ${STAFF}`,
      { fix: declaring(key("header")) },
    ],
    [declaring(bearer, card03), `error security-scheme-shape ${STAFF}`, { fix: card03() }],
    [declaring({ description: "Staff.", ...bearer }, card03), `error security-scheme-shape ${STAFF}`],
    [declaring({ ...bearer, mtlsSecurityScheme: {} }, card03), `error security-scheme-shape ${STAFF}`],
    [declaring({}), `error security-scheme-shape ${STAFF}`, { says: "of no kind" }],
    [declaring({ ...bearer, ...key("header") }), `error security-scheme-shape ${STAFF}`],
    [declaring({ httpAuthSecurityScheme: "Bearer" }), `error wrong-type ${STAFF}/httpAuthSecurityScheme`],
    [declaring({ ...bearer, type: "http", scheme: "Bearer" }), `error security-scheme-shape ${STAFF}/type key`],
    [declaring({ ...bearer, type: "http", scheme: "Bearer" }), [], TRIM],
    [declaring(oauth({})), `error security-scheme-shape ${FLOWS}`],
    [declaring(oauth({ clientCredentials: { scopes: {} } })), `error missing-field ${FLOWS}/clientCredentials`],
    [declaring(key("body")), `error invalid-value ${STAFF}/apiKeySecurityScheme/location`],
    [declaring({ type: "HTTP", scheme: "Bearer" }, card03), `error invalid-value ${STAFF}/type`, { fix: card03() }],
    [declaring(key("query")), `warning api-key-in-query ${STAFF}/apiKeySecurityScheme/location`],
    [declaring({ type: "apiKey", in: "query", name: "key" }, card03), `warning api-key-in-query ${STAFF}/in`],
    [declaring(oauth({ implicit: {} })), `warning deprecated-oauth-flow ${FLOWS}/implicit`],
    [
      declaring({ type: "oauth2", flows: { password: flow } }, card03),
      `warning deprecated-oauth-flow ${STAFF}/flows/password`,
    ],
    [oldKey, `error ${SHAPE} /security key`, { fix: card(), says: "no authentication is needed" }],
    [oldKey, `error ${SHAPE} /security key`, { ...TRIM, fix: card() }],
    [card({ security: [{ staff: [] }] }), `warning ${SHAPE} /security key`, SPEC],
    [requiring({ staff: [] }), `error ${SHAPE} /securityRequirements/0`, { fix: card() }],
    [requiring({ schemes: { staff: [] } }), `error ${SHAPE} /securityRequirements/0`, { fix: card() }],
    [card03({ security: needs("staff") }), `error ${SHAPE} /security/0`, { fix: card03() }],
    [
      card({ securityRequirements: undefined, skills: [skill({ security: [{ staff: [] }] })] }),
      `error ${SHAPE} /skills/0/security key`,
      { fix: card({ securityRequirements: undefined, skills: [skill({ securityRequirements: needs("staff") })] }) },
    ],
    [requiring("staff"), "error wrong-type /securityRequirements/0"],
    [
      requiring({ schemes: { staff: { scopes: [] } } }),
      "error misspelt-key /securityRequirements/0/schemes/staff/scopes key",
      { guess: card() },
    ],
    [
      requiring(...needs("staf")),
      "error undefined-scheme /securityRequirements/0/schemes/staf key",
      { says: 'mean "staff"' },
    ],
    [card03({ security: [{ constructor: [] }] }), "error undefined-scheme /security/0/constructor key"],
    [
      card03({ skills: ["a", "b", "c"].map((id) => skill({ id, security: [{ admin: [] }] })) }),
      "error undefined-scheme /skills/0/security/0/admin key",
    ],
    [requiring(), "warning schemes-not-required /securitySchemes"],
    [requiring({}, ...needs("staff"))],
    [card({ securityRequirements: undefined, skills: [skill({ securityRequirements: needs("staff") })] })],
    [declaring(oauth({ clientCredentials: flow }), card, { securityRequirements: needs("staff", "read") })],
    [
      declaring(oauth({ clientCredentials: flow }), card, {
        skills: [skill({ securityRequirements: needs("staff", "write") })],
      }),
      "warning undeclared-scope /skills/0/securityRequirements/0/schemes/staff/list/0",
    ],
    [requiring(...needs("staff", "any-role"))],
    [card(open), "notice no-authentication"],
    [
      card({ ...open, capabilities: { extendedAgentCard: true } }),
      "warning extended-card-without-auth /capabilities/extendedAgentCard",
    ],
    [
      card03({ securitySchemes: undefined, security: undefined, supportsAuthenticatedExtendedCard: true }),
      "warning extended-card-without-auth /supportsAuthenticatedExtendedCard",
    ],
  ]);
});

describe("signatures", () => {
  const encode = (header) => Buffer.from(JSON.stringify(header)).toString("base64url");
  const signed = (fields, header = { alg: "ES256", kid: "k" }, signature = "c2ln") =>
    card({ ...fields, signatures: [{ protected: encode(header), signature }] });
  table([
    [signed()],
    ...[{ alg: "none", kid: "k" }, { alg: "ES256" }, { alg: { toString: 1 }, kid: "k" }, "text"].map((header) => [
      signed({}, header),
      "error malformed-signature /signatures/0/protected",
    ]),
    [signed({}, undefined, "a b"), "error malformed-signature /signatures/0/signature"],
    [card({ signatures: [{}] }), ["error missing-field /signatures/0", "error missing-field /signatures/0"]],
    [signed({ name: "서가" }), "notice fragile-signature /name"],
    [signed({ skills: [skill({ inputModes: [] })] }), "notice fragile-signature /skills/0/inputModes"],
    [signed({ defaultInputModes: ["text"] }), "warning mode-not-media-type /defaultInputModes/0"],
    [signed({ version: "${V}" }), "error signature-voided /version", { vars: { V: "1.0.0" } }],
    [signed({ url: URL }), ["error signature-voided /url", "warning unsigned-field /signatures"], TRIM],
  ]);
});
