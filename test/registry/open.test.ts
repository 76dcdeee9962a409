import { expect, test } from "vitest";
import { openDestination } from "../../src/registry/open.js";
import { assertSupports } from "../../src/registry/reconcile.js";
import { UserError } from "../../src/specs/common/user-error.js";

// Opening a destination sends nothing.
const url = "http://127.0.0.1:8080/specs";

test.each([
  [{}, "no registry"],
  [{ project: "projects/demo", url }, "id or number"],
  [{ project: "My Project", url }, "id or number"],
  [{ project: "demo", location: "us", url }, 'multi-region "us"'],
  [{ project: "demo", location: "eu", url }, 'multi-region "eu"'],
  [{ project: "demo", location: "us-central1-a", url }, "not a Google Cloud location"],
  [{ url: "catalogue.invalid" }, "not a URL"],
  [{ url: "http://catalogue.invalid" }, "plain http"],
  [{ url: `${url}?key=hidden` }, "a query"],
  [{ url, token: "Bearer hidden" }, "access token alone"],
])("refuses %j", (options, words) => {
  const open = () => openDestination(options);
  expect(open).toThrow(UserError);
  expect(open).toThrow(words);
  expect(open).not.toThrow("hidden");
});

test.each([
  [{ project: "demo", location: "", token: "" }, "Agent Registry (demo, global)"],
  [{ project: "example.com:demo", location: "asia-northeast3" }, "Agent Registry (example.com:demo, asia-northeast3)"],
  [{ project: "123456789012", token: "abc\n" }, "Agent Registry (123456789012, global)"],
  [{ project: "", location: "global" }, url],
])("takes %j", (options, name) => {
  expect(openDestination({ url, ...options }).name).toBe(name);
});

test("prune is refused for a plain endpoint, with no token needed", () => {
  expect(() => assertSupports(openDestination({ url }), { prune: true })).toThrow("Turn prune off");
  expect(() => assertSupports(openDestination({ url, project: "demo" }), { prune: true })).not.toThrow();
});
