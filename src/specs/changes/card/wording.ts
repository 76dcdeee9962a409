import { clip, listOf, quote } from "../../common/words.js";
import type { Credential, Way } from "./credential.js";
import type { Endpoint, EndpointField } from "./endpoints.js";

export function nameEndpoint({ url, binding, version, tenant }: Endpoint): string {
  const protocol = [version ? `A2A ${clip(version, 20)}` : "A2A", binding && `over ${clip(binding, 60)}`];
  return [...protocol, `at ${quote(url)}`, tenant && `for the tenant ${quote(tenant)}`].filter(Boolean).join(" ");
}

export function endpointChange(fields: EndpointField[], before: Endpoint, after: Endpoint): string {
  const change = (field: EndpointField): string => {
    const [from, to] = [before, after].map(({ [field]: value }) => (value ? quote(value) : "none"));
    return `from ${from} to ${to}`;
  };
  const others = fields
    .filter((field) => field !== "url")
    .map((field) => `${field === "version" ? "protocol version" : field} ${change(field)}`);
  if (fields[0] !== "url") return `changed its ${listOf(others)} at ${quote(after.url)}`;
  return `moved ${change("url")}${others.length > 0 ? `, and changed its ${listOf(others)}` : ""}`;
}

export function nameWays(ways: Way[]): string {
  return listOf(ways.map((way) => listOf(way.map(nameCredential).sort())).sort(), "or", 4);
}

function nameCredential(credential: Credential): string {
  const { scopes = [], needsPkce } = credential;
  const extras = [
    ...(scopes.length > 0 ? [`the scope${scopes.length > 1 ? "s" : ""} ${listOf(scopes.map(quote))}`] : []),
    ...(needsPkce ? ["PKCE"] : []),
  ];
  return nameKind(credential) + (extras.length > 0 ? ` with ${listOf(extras)}` : "");
}

function nameKind({ kind, name = "", details }: Credential): string {
  switch (kind) {
    case "apiKey":
      return details.name
        ? `an API key in the ${clip(details.location ?? "field", 20)} ${quote(details.name)}`
        : "an API key";
    case "http":
      return details.scheme === "bearer" ? "a bearer token" : `HTTP ${quote(details.scheme ?? "")} authentication`;
    case "oauth2": {
      const urls = [details.authorizationUrl, details.deviceAuthorizationUrl, details.tokenUrl].flatMap((url) =>
        url ? [quote(url)] : [],
      );
      const flow = details.flow ? `the OAuth flow ${quote(details.flow)}` : "OAuth";
      return urls.length > 0 ? `${flow} at ${listOf(urls)}` : flow;
    }
    case "openIdConnect":
      return `OpenID Connect${details.openIdConnectUrl ? ` at ${quote(details.openIdConnectUrl)}` : ""}`;
    case "mutualTLS":
      return "a client certificate";
    case undefined:
      return `the scheme ${quote(name)}`;
  }
}
