import { expect, test } from "vitest";
import { parseConfig } from "../../src/config/parse.js";
import { indexLines } from "../../src/json/lines.js";

function problemsOf(text) {
  const lines = indexLines(text.toString());
  return parseConfig(Buffer.from(text)).problems.map(({ range, message, remedy }) => {
    const { line, column } = lines.positionAt(range.offset);
    return `${line}:${column} ${message} ${remedy}`;
  });
}

test.each([
  ["", {}],
  ["# nothing yet\n", {}],
  ["rules: { no-skills: off }", { rules: { "no-skills": "off" } }],
  ["\ufeff# 설정\r\nfiles:\r\n  - a.json\r\nprofile: spec\r\n", { files: ["a.json"], profile: "spec" }],
  ["profile: spec\rmax-bytes: 9\r", { profile: "spec", "max-bytes": 9 }],
  ["ignore:\n  # - a\nspecs:\n  a.json:\n  b.json:\n    rules:\n", { specs: { "b.json": {} } }],
  [
    "specs:\n  a: &small { trim: true }\n  b: *small\n  c: { <<: *small, id: shelf }",
    { specs: { a: { trim: true }, b: { trim: true }, c: { trim: true, id: "shelf" } } },
  ],
])("%j is read", (text, config) => {
  expect(parseConfig(Buffer.from(text)).config).toEqual(config);
});

test.each([
  ["profil: spec", "1:1", 'Did you mean "profile"?'],
  ["filez:", "1:1", 'Did you mean "files"?'],
  ["__proto__: 1", "1:1", "The keys here are"],
  ["registry-url: https://example.com", "1:1", "an input of the action"],
  ["\ufefffiles:\r\n  - a\r\nprofile: gogle\r\n", "3:10", 'Did you mean "google"?'],
  ["clients: [openai, VSCode]", "1:19", 'Did you mean "vscode"?'],
  ["rules:\n  no-skill: off", "2:3", 'Did you mean "no-skills"?'],
  ["rules:\n  no-skills: warn", "2:14", 'Did you mean "warning"?'],
  ["rules:\n  no-skills:", "2:13", 'must be "off"'],
  ["rules:\n  invalid-json: off", "2:3", "fixed severity"],
  ["specs:\n  a.json:\n    rules: { constructor: off }", "3:14", "There is no rule"],
  ["specs:\n  a.json:\n    trimm: true", "3:5", 'Did you mean "trim"?'],
  ["specs:\n  a.json:\n    register: no", "3:15", "true or false"],
  ["specs:\n  a.json: { id: Weather }", "2:17", "4 to 63"],
  ["max-bytes: 10KB", "1:12", "a whole number"],
  ["max-bytes: 0", "1:12", "not allowed"],
  ["files: a.json", "1:8", "a list"],
  ["files: []", "1:1", "is empty"],
  ["files: [../a.json]", "1:9", "out of the repository"],
  ["ignore: [/drafts]", "1:10", "out of the repository"],
  ["jwks: C:\\keys.json", "1:7", "out of the repository"],
  ["files:\n  - a/*.json\n  - **/b.json", "3:5", "Put it in quotes"],
  ["specs:\n  **/a.json:\n    trim: true", "2:3", "Put it in quotes"],
  ["files:\n  - !a/**", "2:5", "Put it in quotes"],
  ["rules:\n\tno-skills: off", "2:1", "Indent with spaces"],
  ["profile: spec\nprofile: google", "2:1", "stands twice"],
  ["files: &self [*self]", "1:15", "must be a string"],
  [Buffer.from("profile: spec", "utf16le"), "1:1", "UTF-8"],
])("%j is one problem, at %s", (text, position, words) => {
  const problems = problemsOf(text);
  expect(problems).toEqual([expect.stringContaining(words)]);
  expect(problems[0].split(" ")[0]).toBe(position);
});

test("one run finds a wrong key and a wrong rule", () => {
  expect(problemsOf("profil: spec\nrules: { no-skill: off }")).toHaveLength(2);
});

const bomb = Array.from({ length: 12 }, (_, n) => `k${n}: &k${n} [${Array(9).fill(n ? `*k${n - 1}` : "x")}]`);

test.each([
  ["expand too far", bomb.join("\n")],
  ["nested too deeply", `files: ${"[".repeat(20_000)}${"]".repeat(20_000)}`],
  ["too long", `ignore: ["${"*".repeat(70_000)}"]`],
  ["over 512 KB", "#".repeat(600_000)],
])("refused: %s", (words, text) => {
  expect(problemsOf(text)).toEqual([expect.stringContaining(words)]);
});
