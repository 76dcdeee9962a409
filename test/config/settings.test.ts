import { expect, test } from "vitest";
import { readVars } from "../../src/config/options.js";
import { mergeSettings } from "../../src/config/settings.js";
import { plainFolder, reportIn } from "../gate/repository.js";
import { card, tool, toolList } from "../support/specs.js";

const vars = new Map();

test("later entries of specs win, key by key", async () => {
  const specs = { "a/**": { trim: true, id: "first" }, "a/b.json": { id: "second", register: false } };
  const { policyFor, isRegistered } = await mergeSettings({ specs }, { vars });
  expect(policyFor("a/b.json")).toMatchObject({ trim: true, id: "second" });
  expect(policyFor("ab.json")).toMatchObject({ trim: false, id: undefined });
  expect(["a/b.json", "a/c.json"].map(isRegistered)).toEqual([false, true]);
});

test("inputs replace the config, and a Google destination fixes the profile", async () => {
  const options = { vars, files: ["b"], ignore: [], destination: { isGoogle: true, registering: "now" } };
  const settings = await mergeSettings({ files: ["a"], ignore: ["b"], profile: "spec" }, options);
  expect([settings.files, settings.isIgnored("b"), settings.policyFor("b").profile]).toEqual([["b"], false, "google"]);
});

const dotted = toolList(tool({ name: "find.book" }));

test.each([
  [{}, dotted, ["warning"]],
  [{ clients: ["anthropic"] }, dotted, ["error"]],
  [{ clients: ["gemini"] }, dotted, ["warning"]],
  [{ clients: ["anthropic"], rules: { "tool-name": "notice" } }, dotted, ["notice"]],
  [{ rules: { "tool-name": "error" }, specs: { "*.json": { rules: { "tool-name": "off" } } } }, dotted, []],
  [{ "max-bytes": 100 }, toolList(), ["error"]],
  [{}, card({ colour: "red" }), ["error"]],
  [{ profile: "spec" }, card({ colour: "red" }), ["warning"]],
])("%j decides the severity", async (config, spec, severities) => {
  const { files } = await reportIn(plainFolder({ "specgate.yml": config, "a.json": spec }), { paths: ["a.json"] });
  expect(files[0].findings.map(({ severity }) => severity)).toEqual(severities);
});

test("a malformed variable is refused without repeating it", () => {
  expect(readVars(["A = b=c "], "--var")).toEqual(new Map([["A", "b=c"]]));
  expect(() => readVars(["A=1", "hunter2"], "--var")).toThrow(/^Entry 2 of --var is not of the form NAME=value\.$/);
});
