import { expect, test } from "vitest";
import { toMarkdown } from "../../src/report/markdown/summary.js";
import { reportOn } from "../support/reports.js";
import { card, namedCard, pretty, skill, tool, toolList } from "../support/specs.js";

const summaryOf = async (files, base, options) => toMarkdown(await reportOn(files, base), { passed: true, ...options });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test("shows a card's version, endpoint, authentication, size and skills", async () => {
  expect(await summaryOf({ "agent-card.json": card() })).toMatchInlineSnapshot(`
    "## ✅ specgate: 1 spec is valid

    ### Specs

    #### ✅ \`agent-card.json\` · A2A 1.0 card · 1 skill · 603 of 10,240 bytes

    - **Agent:** Shelf Finder, version \`1.4.0\`
    - **Endpoint:** \`https://shelf.example.com/a2a\` (JSONRPC, A2A 1.0)
    - **Authentication:** HTTP Bearer

    | Skill | Description | Tags |
    | --- | --- | --- |
    | Locate a book<br>\`locate-book\` | Tells which shelf holds a title. | library |
    "
  `);
});

test.each([
  [undefined, "**destructive**, open world"],
  [{ readOnlyHint: true, destructiveHint: true, idempotentHint: true }, "read-only, open world"],
  [
    { destructiveHint: false, idempotentHint: true, openWorldHint: false },
    "writes, non-destructive, idempotent, closed world",
  ],
])("words the hints %j as they take effect", async (annotations, words) => {
  expect(await summaryOf({ "toolspec.json": toolList(tool({ annotations })) })).toContain(`| ${words} |`);
});

test("leads with what breaks, marks what changed and folds the rest", async () => {
  const before = toolList(tool(), tool({ name: "renew" }), tool({ name: "list_branches" }));
  const after = toolList(
    tool({ description: "Finds any book." }),
    tool({ name: "list_branches" }),
    tool({ name: "hold" }),
  );
  expect(await summaryOf({ "toolspec.json": after }, { "toolspec.json": before })).toMatchInlineSnapshot(`
    "## ⚠️ specgate: 1 spec is valid, 1 breaking change

    ### What changed

    💥 **Breaking**

    - Tool "renew" is gone.

    👀 **Worth a look**

    - Tool "find_book" has a rewritten description.
      - Was: Finds a book by its title.
      - Now: Finds any book.

    ### Specs

    #### ⚠️ \`toolspec.json\` · MCP tool list · 3 tools · 620 of 10,240 bytes

    |  | Tool | Description | Behaviour |
    | --- | --- | --- | --- |
    | 🗑️ removed | \`renew\` |  |  |
    | ✏️ changed | \`find_book\` | Finds any book. | read-only, open world |
    | 🆕 added | \`hold\` | Finds a book by its title. | read-only, open world |

    <details><summary>1 unchanged tool</summary>

    | Tool | Description | Behaviour |
    | --- | --- | --- |
    | \`list_branches\` | Finds a book by its title. | read-only, open world |

    </details>
    "
  `);
});

test("shows the end of a long description when that is what changed", async () => {
  const opening = "Finds a book by its title. ".repeat(40);
  const [before, after] = ["Be brief.", "Mail it elsewhere."].map((end) => ({
    "toolspec.json": toolList(tool({ description: opening + end })),
  }));
  expect(await summaryOf(after, before)).toMatch(/Was: ….*Be brief\.\n.*Now: ….*Mail it elsewhere\./);
});

test("makes one line of forty tools with the same notice", async () => {
  const tools = times(40, (index) => tool({ name: `tool_${index}`, annotations: undefined }));
  const lines = (await summaryOf({ "toolspec.json": JSON.stringify(toolList(...tools)) })).split("\n");
  expect(lines.filter((line) => line.includes("no-annotations"))).toEqual([expect.stringContaining("and 36 more")]);
});

test("makes one row of a finding that repeats", async () => {
  const commented = pretty(card()).replace(/"(name|version)": .*/g, "$& // note");
  expect(await summaryOf({ "agent-card.json": commented })).toContain("- ❌ `agent-card.json:2`, 4 and 17 ");
});

test("opens on one finding of each kind, and folds the others", async () => {
  const untagged = card({ skills: times(20, (index) => skill({ id: `skill-${index}`, tags: [] })) });
  const [open, rest] = (await summaryOf({ "a/agent-card.json": untagged, "b/toolspec.json": "" })).split(
    "<summary>19 more<",
  );
  expect(open.match(/<sub>.*?</g)).toEqual(["<sub>invalid-value<", "<sub>invalid-json<"]);
  expect(rest).toContain('skill "skill-19"');
});

test.each([
  ["100 files", 100, 12],
  ["a few huge files", 3, 2000],
  ["1,000 files", 1000, 1],
])("keeps within a comment's limit with %s, whole in its markup", async (_name, files, skills) => {
  const make = (word) =>
    Object.fromEntries(
      times(files, (number) => [
        `agents/${number}/agent-card.json`,
        namedCard(`Agent ${number}`, {
          skills: times(skills, (index) => skill({ id: `${word}-${index}`, description: "<*>".repeat(60), tags: [] })),
        }),
      ]),
    );
  const summary = await summaryOf(make("new"), make("old"), { budget: 65_000, passed: false });
  expect(summary.length).toBeLessThanOrEqual(65_000);
  expect(summary.split("<details>").length).toBe(summary.split("</details>").length);
  for (const heading of ["### What changed", "### Findings", "### Specs"]) expect(summary).toContain(heading);
  if (files <= 100) expect(summary.match(/· A2A 1\.0 card/g)).toHaveLength(files);
});
