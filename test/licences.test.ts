import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

test.each([
  ["cli", ["commander", "ajv", "jsonc-parser", "yaml", "undici", "@modelcontextprotocol/client"]],
  [
    "action",
    ["@actions/core", "@actions/github", "@octokit/core", "ajv", "jsonc-parser", "yaml", "undici", "tinyglobby"],
  ],
])("dist/%s has the licences of its entry and of its lazy chunks", (entry, packages) => {
  const listed = readFileSync(`dist/${entry}/licenses.txt`, "utf8").match(/^\S+(?= \d\S+ \(.+\)$)/gm);
  expect(listed).toEqual(expect.arrayContaining(packages));
});
