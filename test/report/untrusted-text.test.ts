import fc from "fast-check";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { expect, test } from "vitest";
import { toJson } from "../../src/report/json.js";
import { findingComment } from "../../src/report/markdown/findings.js";
import { toMarkdown } from "../../src/report/markdown/summary.js";
import { toSarif } from "../../src/report/sarif.js";
import { toText } from "../../src/report/text.js";
import { reportOn } from "../support/reports.js";
import { card, endpoint, pretty, skill, tool, toolList } from "../support/specs.js";

const PIECES = [
  ...["@octocat", "#123", "GH-7", "a/b#1", "https://example.com/x", "www.example.com", "me@example.com", ":tada:"],
  ...["[a](b)", "![a](b)", "[^1]", "<img src=x>", "<b>", "</details>", "</code>", "<!-- specgate -->", "&#64;", "&lt;"],
  ...[
    "|",
    "\\|",
    "\\",
    "`",
    "``",
    "```",
    "*a*",
    "_a_",
    "__",
    "~~a~~",
    "$x$",
    "# ",
    "- ",
    "1. ",
    "> ",
    "---",
    "===",
    "    ",
  ],
  ...[
    "\n",
    "\r",
    "\r\n",
    "\u2028",
    "\u0085",
    "\u001b[2J",
    "\u202e",
    "\ud83d",
    "::error::x",
    "::",
    "##[error]x",
    "##vso[a]",
  ],
  ...[" ", "a", "1", ".", "(", ")", "!", '"', "도서"],
];
const hostile = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 }).map((pieces) => pieces.join(""));

/** A change that has the text in every place that a report shows. */
function changeWith(text) {
  const folder = text.replaceAll("/", "");
  const after = {
    [`${folder}/agent-card.json`]: card({
      name: text,
      version: text,
      description: text,
      supportedInterfaces: [endpoint(text, { protocolBinding: text, protocolVersion: text })],
      securitySchemes: { [text]: { httpAuthSecurityScheme: { scheme: text } } },
      securityRequirements: [{ schemes: { [text]: { list: [] } } }],
      skills: [skill({ id: text, name: text, description: text, tags: [text], examples: [], [text]: 1 })],
    }),
    [`${folder}/toolspec.json`]: toolList(
      tool({ description: text }),
      tool({ name: text, inputSchema: { type: "object", properties: { [text]: { type: "array" } } } }),
    ),
    [`${folder}/broken.toolspec.json`]: `{\n${text}\n${text}`,
    [`${folder}/tools.json`]: {},
  };
  return reportOn(after, { [`${folder}/agent-card.json`]: card(), [`${folder}/toolspec.json`]: toolList() });
}

const render = (markdown) =>
  micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
const OUR_TAGS = /^<\/?(h[234]|p|ul|li|strong|code|br|sub|table|thead|tbody|tr|th|td|details|summary)>$/;

test("no text from a file becomes markup, a mention, a reference, a link or a table cell", async () => {
  await fc.assert(
    fc.asyncProperty(hostile, async (text) => {
      const report = await changeWith(text);
      const summary = toMarkdown(report, { passed: false });
      const comments = report.files.flatMap(({ findings }) =>
        findings.map((finding) => findingComment(finding, false)),
      );
      const markdown = [summary, ...comments].join("\n\n");
      const html = render(markdown);

      expect(markdown).not.toContain("<!--");
      expect(html.match(/<[^>]*>/g).filter((tag) => !OUR_TAGS.test(tag))).toEqual([]);
      expect(html.replace(/<code>.*?<\/code>/g, "")).not.toMatch(/@\w|#\d|GH-\d|:\/\/|www\.|:\w+:/);
      for (const tag of ["code", "details", "strong"]) {
        expect(html.split(`<${tag}>`).length).toBe(html.split(`</${tag}>`).length);
      }
      for (const table of summary.match(/^(\|.*\n)+/gm)) {
        const widths = table
          .trim()
          .split("\n")
          .map((row) => row.replace(/\\./g, "").split("|").length);
        expect(new Set(widths).size).toBe(1);
      }
    }),
    { seed: 7, numRuns: 100 },
  );
});

test("no text from a file becomes a command to a CI runner or a terminal", async () => {
  await fc.assert(
    fc.asyncProperty(hostile, async (text) => {
      const report = await changeWith(text);
      const printed = await toText(report, { passed: false, eachNotice: true });
      for (const output of [printed, toMarkdown(report, { passed: false }), toJson(report, false), toSarif(report)]) {
        expect(output).not.toMatch(/^\s*::|##(vso)?\[/m);
        expect(output.replace(/[\n\t]/g, "")).not.toMatch(/[\p{Cc}\u2028\u202e]/u);
      }
    }),
    { seed: 7, numRuns: 100 },
  );
});

const SECRET = "Zq4v".repeat(9);
const TOKEN = `ghp_${SECRET}`;

test.each([
  ["a description", card({ description: `Use ${TOKEN}.` })],
  [
    "a description that is cut in its middle",
    card({ skills: [skill({ description: `${"word ".repeat(24)}${TOKEN}` })] }),
  ],
  ["a line after a line break", card({ skills: [skill({ description: `Key:\n${TOKEN}`, tags: 1 })] })],
  ["a skill's id", card({ skills: [skill({ id: TOKEN, tags: [] })] })],
  ["a key", card({ [TOKEN]: true })],
  ["an endpoint's password", card({ supportedInterfaces: [endpoint(`http://staff:${SECRET}@example.com`)] })],
  ["an escaped string", pretty(card({ description: TOKEN, version: 1 })).replace("ghp_", "\\u0067hp_")],
  ["a comment", pretty(card()).replace("{", `{ // ${TOKEN}`)],
  ["a file that does not parse", `{ "skills": ${TOKEN} }`],
])("a credential in %s is in no format", async (_place, content) => {
  const [leaking, clean] = [{ "agent-card.json": content }, { "agent-card.json": card() }];
  // Removing one must not show it either.
  for (const report of [await reportOn(leaking, clean), await reportOn(clean, leaking)]) {
    const printed = await toText(report, { passed: false, eachNotice: true });
    for (const output of [printed, toMarkdown(report, { passed: false }), toJson(report, false), toSarif(report)]) {
      expect(output).not.toContain("Zq4v");
    }
  }
});
