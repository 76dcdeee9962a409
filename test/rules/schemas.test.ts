import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import addFormats from "ajv-formats";
import { expect, test } from "vitest";
import { card, card03, legacyCard, toolList } from "../support/specs.js";
import { withTool } from "./support.js";

/** As an editor does: each reference is resolved against the address of its file. */
function load(name) {
  const loadSchema = async (url) => JSON.parse(readFileSync(new URL(url), "utf8"));
  const ajv = addFormats(new Ajv({ loadSchema, strictTypes: false }));
  return ajv.compileAsync({ $ref: new URL(`../../schemas/${name}.schema.json`, import.meta.url).href });
}

const validators = { card: await load("agent-card"), tools: await load("toolspec") };

test.each([
  ["card", "1.0", card(), undefined],
  ["card", "0.3", card03(), undefined],
  ["card", "legacy", legacyCard({ description: undefined }), undefined],
  ["card", "0.2", legacyCard({ protocolVersion: "0.2.5" }), undefined],
  ["card", "1.0 with a url", card({ url: "https://example.com" }), { additionalProperty: "url" }],
  ["card", "0.3 without a description", card03({ description: undefined }), { missingProperty: "description" }],
  ["card", "0.3 that claims 1.0", card03({ protocolVersion: "1.0" }), { pattern: expect.any(String) }],
  ["card", "legacy without a url", legacyCard({ url: undefined }), { missingProperty: "url" }],
  ["tools", "valid", toolList(), undefined],
  ["tools", "without a name", withTool({ name: undefined }), { missingProperty: "name" }],
])("in an editor, %s: %s", (kind, _title, json, complaint) => {
  const validate = validators[kind];
  validate({ $schema: "./schema.json", ...json });
  expect(validate.errors?.[0].params).toEqual(complaint);
});
