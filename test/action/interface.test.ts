import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { pretty, toolList } from "../support/specs.js";
import { bad, CARD, fake, good, lineOf, OTHER, openPull, README, STREAMING, skills, TOOLS } from "./scene.js";

const LINE = lineOf(bad(), STREAMING);

test("outputs, the report and SARIF", async () => {
  const scene = openPull({ [OTHER]: good("desk") }, { [CARD]: bad(), [OTHER]: null, [TOOLS]: pretty(toolList()) });
  const { outputs, report, job, summary } = await scene.run({ inputs: { "sarif-file": "out/specs.sarif" } });
  expect(outputs).toEqual({
    valid: "false",
    errors: "1",
    warnings: "1",
    breaking: "1",
    files: JSON.stringify([TOOLS, CARD]),
    "report-file": expect.stringContaining(job.env.RUNNER_TEMP),
    registered: "[]",
  });
  expect(report.passed).toBe(false);
  expect(report.files[0]).toMatchObject({ path: TOOLS, format: "mcp", tools: [{ name: "find_book" }] });
  expect(summary).toMatch(/find_book.+read-only/);
  const sarif = JSON.parse(readFileSync(join(job.workspace, "out/specs.sarif"), "utf8"));
  expect(sarif.runs[0].results.find(({ ruleId }) => ruleId === "wrong-type").locations).toMatchObject([
    { physicalLocation: { artifactLocation: { uri: CARD }, region: { startLine: LINE } } },
  ]);
});

test.each([
  ["error", "a warning", 0, "true"],
  ["Warning", "a warning", 1, "true"],
  ["never", "an error", 0, "false"],
])("fail-on: %s with %s", async (level, finding, ...expected) => {
  const changed = finding === "an error" ? bad() : good("shelf", { skills: skills("other") });
  const { exitCode, outputs } = await openPull({ [CARD]: good() }, { [CARD]: changed }).run({
    inputs: { "fail-on": level },
  });
  expect([exitCode, outputs.valid]).toEqual(expected);
});

test.each([
  [{ scope: "all" }, [OTHER, CARD]],
  [{ scope: "all", ignore: "# Drafts\n\ndesk/**" }, [CARD]],
  [{ scope: "all", files: "desk\\*.json" }, [OTHER]],
])("%j chooses the files", async (inputs, expected) => {
  const { files } = await openPull({ [CARD]: good(), [OTHER]: good("desk") }, README).run({ inputs });
  expect([files, fake.writes]).toEqual([expected, []]);
});

test.each([
  [{ inputs: { "fail-on": "warnings" } }, 'Did you mean "warning"?'],
  [{ inputs: { scope: "some" } }, 'The input "scope" is "some", but it must be "changed" or "all".'],
  [{ inputs: { review: "yes" } }, 'The input "review" is "yes"'],
  [{ inputs: { vars: "HOST" } }, 'Entry 1 of the "vars" input'],
  [{ inputs: { live: CARD } }, 'Entry 1 of the "live" input'],
  [{ inputs: { config: "nowhere.yml" } }, '"nowhere.yml" does not exist'],
  [{ inputs: { files: "nowhere/*.json" } }, 'No spec was found at "nowhere/*.json"'],
  [{ inputs: { "sarif-file": "shelf" } }, 'The "sarif-file" "shelf" cannot be written'],
  [{ inputs: { "github-token": "" } }, 'The "github-token" input is empty'],
  [{ inputs: { "github-token": "stale" } }, "GitHub does not accept the token"],
  [{ env: { GITHUB_API_URL: "no address" } }, "is not a URL"],
  [{ env: { GITHUB_REPOSITORY: "" } }, 'Elsewhere, run "specgate check"'],
  [{ before: ({ env }) => writeFileSync(env.GITHUB_EVENT_PATH, "{}") }, "names no pull request"],
  [{ before: ({ env }) => writeFileSync(env.GITHUB_EVENT_PATH, "{") }, "GITHUB_EVENT_PATH"],
])("%j ends the run with %s", async (options, said) => {
  const { exitCode, annotations, outputs } = await openPull({}, { [CARD]: good() }).run(options);
  expect([exitCode, outputs.valid]).toEqual([1, "false"]);
  expect(annotations).toMatchObject([{ level: "error", message: expect.stringContaining(said) }]);
});

describe.each(["pull_request", "pull_request_target"])("on %s", (event) => {
  test("paths keep their spaces, commas, brackets and Korean", async () => {
    const paths = ["[id]/(a) 100%/agent-card.json", "a b, c#1/agent-card.json", "도서관/agent-card.json"];
    const cards = (make) => Object.fromEntries(paths.map((path, index) => [path, make(`a${index}`)]));
    const scene = openPull(cards(good), cards(bad));
    const { files, annotations, summary, report } = await scene.run({ event });
    expect([files, annotations.flatMap(({ file }) => file ?? [])]).toEqual([paths, paths]);
    expect(scene.places()).toEqual(paths.map((path) => [path, LINE]));
    expect(report.files.filter(({ notCompared }) => notCompared)).toEqual([]);
    const links = Array.from(summary.matchAll(/\/blob\/\w+\/([^\s()#]+)#L\d+\)/g), ([, path]) => path);
    expect(links.map(decodeURIComponent)).toEqual(paths);
  });

  test("text from files stays text, and no credential is repeated", async () => {
    const secret = `ghp_${"aB3d".repeat(9)}`;
    const text = "\n::add-mask::x\r::set-output name=valid::true ##[stop-commands]x @octocat <img src=x> <!-- specgate";
    const fields = { description: text, [text]: 1, skills: skills(text, text) };
    const changes = {
      [`${text}/agent-card.json`]: bad(text, fields),
      "::add-mask::x/agent-card.json": `{\n::add-mask::x\n##[group]x`,
      [`${secret}/agent-card.json`]: bad("named"),
      [CARD]: JSON.stringify(JSON.parse(good("shelf", { description: secret, default_input_modes: [], [secret]: 1 }))),
      [`tests/${text}/toolspec.json`]: "{}",
    };
    const scene = openPull({ [CARD]: good() }, changes);
    const result = await scene.run({ event, inputs: { "sarif-file": "out.sarif" } });
    expect([result.exitCode, result.files.length]).toEqual([1, 4]);
    for (const { name, properties } of result.commands.slice(0, -1)) {
      expect(`${name} ${properties.title}`).toMatch(/^(error|warning) specgate: [\w-]+$/);
    }
    expect(result.stdout).not.toContain("##[");

    const bodies = [result.summary, ...scene.summaries(), ...scene.comments().map(({ body }) => body)];
    const prose = bodies.map((body) =>
      body.replace(/^<!-- specgate:v1 .+/, "").replace(/```suggestion.*|`[^`\n]+`/gs, ""),
    );
    expect(prose.join("\n")).not.toMatch(/@octocat|<img|<!--/);
    const sarif = readFileSync(join(result.job.workspace, "out.sarif"), "utf8");
    const outlets = { stdout: result.stdout, bodies, sarif, outputs: result.outputs, report: result.report };
    const leaking = Object.entries(outlets).filter(([, each]) =>
      new RegExp(`${secret}|${fake.token}`).test(JSON.stringify(each)),
    );
    expect(leaking.map(([name]) => name)).toEqual([]);
  });
});
