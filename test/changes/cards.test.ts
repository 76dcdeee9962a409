import { describe, expect, test } from "vitest";
import { readCard } from "../../src/specs/a2a/card.js";
import { versionStepProblem } from "../../src/specs/changes/version-step.js";
import { compareCards, reversed, verdicts } from "./support.js";

const URL_A = "https://a.example/rpc";
const URL_B = "https://b.example/rpc";
const skill = { id: "s", name: "S", description: "Does it", tags: ["x", "y"] };
const common = { name: "A", version: "1.0.0", defaultInputModes: ["text/plain"], skills: [skill] };
const rpc = { url: URL_A, protocolBinding: "JSONRPC", protocolVersion: "0.3" };
const grpc = { url: "a.example:443", protocolBinding: "GRPC", protocolVersion: "0.3" };

const current = (more = {}) => ({ ...common, supportedInterfaces: [rpc], ...more });
const older = (more = {}) => ({ ...common, url: URL_A, protocolVersion: "0.3.0", ...more });
const legacy = (more = {}) => ({ ...common, url: URL_A, ...more });
const serving = (...supportedInterfaces) => current({ supportedInterfaces });
const withSkill = (more, card = {}) => older({ skills: [{ ...skill, ...more }], ...card });
const extended = (...extensions) => current({ capabilities: { extensions } });

const machine = { tokenUrl: URL_B, scopes: { read: "", write: "" } };
const browser = { ...machine, authorizationUrl: URL_A };
const SCHEMES = {
  token: { type: "http", scheme: "Bearer" },
  key: { type: "apiKey", in: "header", name: "X-Key" },
  oauth: { type: "oauth2", flows: { clientCredentials: machine } },
};
const secured = (security, schemes = {}) => older({ securitySchemes: { ...SCHEMES, ...schemes }, security });
const securedCurrent = (securitySchemes, list = []) =>
  current({
    securitySchemes,
    securityRequirements: Object.keys(securitySchemes).map((name) => ({ schemes: { [name]: { list } } })),
  });
const bearer = { httpAuthSecurityScheme: { scheme: "bearer" } };
const oauth = (flows) => ({ oauth2SecurityScheme: { flows } });
const KEY = 'an API key in the header "x-key"';
const OAUTH = `the OAuth flow "clientCredentials" at "${URL_B}"`;

// biome-ignore format: one row to a line
test.each([
  ["skill renamed", older(), withSkill({ id: "t" }), ['breaking: Skill "s" is gone.', 'safe: Skill "t" is new.']],
  ["skill reworded", older(), withSkill({ description: "New", tags: ["x"] }), ['safe, notable: Skill "s" has a rewritten description.', 'safe: Skill "s" changed "tags".']],
  ["version", older(), older({ version: "1.1.0" }), ['safe: The agent changed "version" from "1.0.0" to "1.1.0".']],
  ["endpoint moved", older(), older({ url: URL_B }), [`breaking, notable: The agent moved from "${URL_A}" to "${URL_B}".`]],
  ["endpoint added", current(), serving(rpc, grpc), ['safe, notable: The agent now also serves A2A 0.3 over GRPC at "a.example:443".']],
  ["endpoint removed", serving(rpc, grpc), current(), ['breaking: The agent no longer serves A2A 0.3 over GRPC at "a.example:443".']],
  ["tenant", current(), serving({ ...rpc, tenant: "t" }), [`breaking, notable: The agent changed its tenant from none to "t" at "${URL_A}".`]],
  ["binding", older(), older({ preferredTransport: "HTTP+JSON" }), [`breaking: The agent changed its binding from "JSONRPC" to "HTTP+JSON" at "${URL_A}".`]],
  ["protocol version", older(), serving({ ...rpc, protocolVersion: "1.0" }), [`breaking: The agent changed its protocol version from "0.3" to "1.0" at "${URL_A}".`]],
  ["both shapes at once", older(), older({ supportedInterfaces: [{ ...rpc, protocolVersion: "1.0" }] }), [`safe, notable: The agent now also serves A2A 1.0 over JSONRPC at "${URL_A}".`]],
  ["moved in both shapes", older(), legacy({ url: URL_B, supportedInterfaces: [{ ...rpc, url: URL_B }] }), [`breaking, notable: The agent moved from "${URL_A}" to "${URL_B}".`]],
  ["relative URL mended", older({ url: "/rpc" }), older(), [`safe, notable: The agent moved from "/rpc" to "${URL_A}".`]],
  ["public http mended", older({ url: "http://a.example/rpc" }), older(), [`safe, notable: The agent moved from "http://a.example/rpc" to "${URL_A}".`]],
  ["private http dropped", older({ url: "http://box/" }), older({ url: "https://box/" }), ['breaking, notable: The agent moved from "http://box/" to "https://box/".']],
  ["capabilities", older({ capabilities: { streaming: true } }), older({ capabilities: { pushNotifications: true } }), ['breaking: The agent switched off the capability "streaming".', 'safe: The agent switched on the capability "pushNotifications".']],
  ["extension required", extended({ uri: "urn:e" }), extended({ uri: "urn:e", required: true }), ['breaking: The agent now requires the extension "urn:e".']],
  ["extension offered", extended(), extended({ uri: "urn:e" }), ['safe: The agent now supports the extension "urn:e".']],
  ["default mode replaced", older(), older({ defaultInputModes: ["image/png"] }), ['breaking: The agent no longer accepts "text/plain".', 'safe: The agent now accepts "image/png".']],
  ["default mode widened", older(), older({ defaultInputModes: ["text/*"] }), ['safe: The agent now accepts "text/*".']],
  ["skill leaves the defaults", older(), withSkill({ inputModes: ["image/png"] }), ['breaking: Skill "s" no longer accepts "text/plain".', 'safe: Skill "s" now accepts "image/png".']],
  ["default moved into the skill", older(), withSkill({ inputModes: ["text/plain"] }, { defaultInputModes: [] }), ['safe: The agent dropped "text/plain" from its default input modes, which no skill relies on.']],
  ["authentication required", secured([]), secured([{ token: [] }]), ["breaking: The agent now requires authentication with a bearer token."]],
  ["authentication removed", secured([{ token: [] }]), older(), ["safe, notable: The agent no longer requires authentication (it was a bearer token)."]],
  ["requirements under the other version's key", secured([{ token: [] }]), { ...secured(), securityRequirements: [{ token: [] }] }, ["safe, notable: The agent no longer requires authentication (it was a bearer token)."]],
  ["the other version's key kept", current({ security: [{ a: [] }] }), current({ security: [{ a: [] }], version: "1.1.0" }), ['safe: The agent changed "version" from "1.0.0" to "1.1.0".']],
  ["authentication made optional", secured([{ token: [] }]), secured([{ token: [] }, {}]), ["safe, notable: The agent no longer requires authentication (it was a bearer token)."]],
  ["a way gone", secured([{ token: [] }, { key: [] }]), secured([{ token: [] }]), [`breaking, notable: The agent no longer lets callers in with ${KEY}: they need a bearer token.`]],
  ["a way added", secured([{ token: [] }]), secured([{ token: [] }, { key: [] }]), [`safe, notable: The agent now also lets callers in with ${KEY}.`]],
  ["two at once", secured([{ token: [] }]), secured([{ token: [], key: [] }]), [`breaking, notable: The agent no longer lets callers in with a bearer token: they need a bearer token and ${KEY}.`]],
  ["header renamed", secured([{ key: [] }]), secured([{ key: [] }], { key: { ...SCHEMES.key, name: "k" } }), [`breaking, notable: The agent no longer lets callers in with ${KEY}: they need an API key in the header "k".`]],
  ["more scopes", secured([{ oauth: [] }]), secured([{ oauth: ["read"] }]), [`breaking, notable: The agent no longer lets callers in with ${OAUTH}: they need ${OAUTH} with the scope "read".`]],
  ["fewer scopes", secured([{ oauth: ["read"] }]), secured([{ oauth: [] }]), [`safe, notable: The agent now also lets callers in with ${OAUTH}.`]],
  ["a skill secured", secured([]), { ...secured([]), skills: [{ ...skill, security: [{ token: [] }] }] }, ['breaking: Skill "s" now requires authentication with a bearer token.']],
  ["an idle scheme dropped", secured([]), secured([], { key: undefined }), [`safe, notable: The agent no longer declares ${KEY}, which callers could do without.`]],
  ["a scheme's detail", secured([]), secured([], { token: { ...SCHEMES.token, bearerFormat: "JWT" } }), ['safe: The agent now has "securitySchemes.token.bearerFormat" set to "JWT".']],
])("%s", (_name, before, after, expected) => {
  expect(verdicts(compareCards(before, after))).toEqual(expected);
  expect(verdicts(compareCards(reversed(before), after))).toEqual(expected);
  expect(compareCards(after, reversed(after))).toEqual([]);
});

// biome-ignore format: one row to a line
test.each([
  ["0.3.0 to 0.3", older({ capabilities: { stateTransitionHistory: true } }), current()],
  ["an unknown protocol version", legacy(), serving({ ...rpc, protocolVersion: "1.0" })],
  ["a repeated main URL", older({ additionalInterfaces: [{ url: URL_A, transport: "jsonrpc" }, { url: grpc.url, transport: "grpc" }] }), serving(grpc, rpc)],
  ["REST", older({ preferredTransport: "REST" }), serving({ ...rpc, protocolBinding: "HTTP+JSON" })],
  ["text and True", legacy({ defaultInputModes: ["text"], capabilities: { streaming: "True" } }), current({ capabilities: { streaming: true } })],
  ["yes for true", older({ capabilities: { streaming: true } }), older({ capabilities: { streaming: "yes" } })],
  ["a flow without the scope", older({ securitySchemes: { a: { type: "oauth2", flows: { clientCredentials: machine, authorizationCode: { ...browser, scopes: {} } } } }, security: [{ a: ["read"] }] }), { ...securedCurrent({ b: oauth({ clientCredentials: machine }) }, ["read"]), securitySchemes: { a: oauth({ authorizationCode: { ...browser, scopes: {} } }), b: oauth({ clientCredentials: machine }) } }],
  ["the extended card", older({ supportsAuthenticatedExtendedCard: true }), current({ capabilities: { extendedAgentCard: true } })],
  ["nulls and $schema", older({ provider: null, $schema: "x" }), current()],
  ["snake_case", older({ preferred_transport: "GRPC", url: grpc.url, documentation_url: URL_B }), { ...serving(grpc), documentationUrl: URL_B }],
  ["a false claim of 1.0", older({ protocolVersion: "1.0" }), older()],
  ["no authentication", legacy({ authentication: { schemes: ["none"] } }), current()],
  ["legacy schemes", legacy({ authentication: { schemes: ["Bearer", "oauth2"] } }), securedCurrent({ a: bearer, b: oauth({ clientCredentials: machine }) }, ["read"])],
  ["a home-made legacy scheme", older({ authentication: { type: "bearer" } }), securedCurrent({ a: bearer })],
  ["a renamed scheme", older({ securitySchemes: { token: SCHEMES.token }, security: [{ token: [] }] }), securedCurrent({ a: bearer })],
  ["a leftover security key", current({ securitySchemes: { a: bearer }, security: [{ a: [] }] }), securedCurrent({ a: bearer })],
  ["an undefined scheme defined", older({ security: [{ a: [] }] }), securedCurrent({ a: bearer })],
  ["flows split", older({ securitySchemes: { a: { type: "oauth2", flows: { clientCredentials: machine, authorizationCode: browser } } }, security: [{ a: ["read"] }] }), securedCurrent({ a: oauth({ authorizationCode: browser }), b: oauth({ clientCredentials: machine }) }, ["read"])],
])("a migration or repair is no change: %s", (_name, before, after) => {
  expect(compareCards(before, after)).toEqual([]);
});

test("a change points into the newer card", () => {
  const after = { ...serving(grpc, { ...rpc, url: URL_B }), skills: [] };
  expect(compareCards(older(), after).map(({ path }) => path)).toEqual([
    ["supportedInterfaces", 1, "url"],
    ["skills"],
    ["supportedInterfaces", 0, "url"],
  ]);
});

test("2^40 ways to authenticate are unknown", () => {
  const names = Array.from({ length: 40 }, (_, index) => `s${index}`);
  const each = (value) => Object.fromEntries(names.map((name) => [name, value]));
  const schemes = each({ type: "oauth2", flows: { clientCredentials: machine, authorizationCode: browser } });
  expect(verdicts(compareCards(secured([each([])], schemes), secured([each(["read"])], schemes)))).toEqual([
    "unknown: The agent changed its authentication in ways too complex to compare.",
  ]);
});

describe("the version of a card that breaks callers", () => {
  const problem = (from, to, more = { skills: [] }) => {
    const [before, after] = [older({ version: from }), older({ version: to, ...more })];
    return versionStepProblem(readCard(before), readCard(after), compareCards(before, after));
  };

  test.each([
    ["1.2.3", "1.2.3", 'is still "1.2.3"', "2.0.0"],
    ["1.2.3", "1.3.0", 'goes from "1.2.3" to "1.3.0"', "2.0.0"],
    ["2.0.0", "1.0.0", 'goes from "2.0.0" to "1.0.0"', "3.0.0"],
    ["0.4.1", "0.4.2", 'goes from "0.4.1" to "0.4.2"', "0.5.0"],
    ["2.0.0-rc.1", "2.0.0-rc.1", 'is still "2.0.0-rc.1"', "2.0.0-rc.2"],
  ])("%s to %s is too small a step", (from, to, words, next) => {
    expect(problem(from, to)).toEqual({
      message: `This change breaks callers, but "version" ${words}.`,
      remedy: `Set it to "${next}", so that callers can tell.`,
    });
  });

  test.each([
    ["1.2.3", "2.0.0"],
    ["1.2.3", "2.0.0-rc.1"],
    ["0.4.1", "0.5.0"],
    ["0.0.1", "0.0.2"],
    ["2.0.0-rc.1", "2.0.0"],
    ["spring", "spring"],
    ["1.0.0", "${VERSION}"],
  ])("%s to %s is enough, or promises nothing", (from, to) => {
    expect(problem(from, to)).toBeUndefined();
  });

  test("needs no step when nothing breaks", () => {
    expect(problem("1.0.0", "1.0.0", { name: "B" })).toBeUndefined();
  });
});
