import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import configSchema from "../schemas/config.schema.json";
import { codeBlocks, PAGES, readPage } from "../scripts/code-blocks.mjs";
import { parseConfig } from "../src/config/parse.js";
import { specgate } from "./support/cli.js";

const action = parse(readFileSync("action.yml", "utf8"));
const reference = readPage("docs/reference.md");
const yamlBlocks = codeBlocks("yaml").map(({ page, code }) => ({
  page,
  code,
  json: parse(code.replace(/^# good.*/ms, "")),
}));

function tableAfter(heading) {
  const [table] = reference.slice(reference.indexOf(heading)).match(/^(\|.*\n)+/m);
  return table
    .trim()
    .split("\n")
    .slice(2)
    .map((row) =>
      row
        .slice(1, -1)
        .split("|")
        .map((cell) => cell.trim()),
    );
}

test("the reference has action.yml's inputs and outputs", () => {
  const inputs = Object.entries(action.inputs).map(([name, input]) => [
    `\`${name}\``,
    input.default ? `\`${input.default}\`` : "",
    input.description,
  ]);
  const outputs = Object.entries(action.outputs).map(([name, { description }]) => [`\`${name}\``, description]);
  expect(tableAfter("## Action inputs")).toEqual(inputs);
  expect(tableAfter("## Action outputs")).toEqual(outputs);
});

test("the reference has every key of the config", () => {
  const keysOf = ({ properties }) =>
    Object.keys(properties)
      .filter((key) => key !== "$schema")
      .map((key) => `\`${key}\``);
  expect(tableAfter("## Config").map(([key]) => key)).toEqual(keysOf(configSchema));
  expect(tableAfter("| Key in `specs`").map(([key]) => key)).toEqual(
    keysOf(configSchema.properties.specs.additionalProperties),
  );
});

test("each step in the docs uses only inputs that exist", () => {
  const steps = yamlBlocks.flatMap(({ json }) =>
    Array.isArray(json) ? json : Object.values(json?.jobs ?? {}).flatMap((job) => job.steps ?? []),
  );
  const used = steps.filter(({ uses }) => uses === "OWNER/specgate@v1").flatMap((step) => Object.keys(step.with ?? {}));
  expect(used).toContain("registry-project");
  expect(used.filter((input) => !(input in action.inputs))).toEqual([]);
});

test("each config in the docs is valid", () => {
  const configs = yamlBlocks.filter(
    ({ page, json }) =>
      page !== "docs/rules.md" && Object.keys(json ?? {}).some((key) => key in configSchema.properties),
  );
  expect(configs.length).toBeGreaterThan(2);
  expect(configs.flatMap(({ code }) => parseConfig(Buffer.from(code)).problems)).toEqual([]);
});

test("the README shows the broken example, and its real output", async () => {
  const readme = readPage("README.md");
  const { stdout, exitCode } = await specgate(".", ["check", "docs/examples/broken"]);
  expect(exitCode).toBe(1);
  expect(readme).toContain(readFileSync("docs/examples/broken/toolspec.json", "utf8"));
  expect(readme).toContain(`$ specgate check docs/examples/broken\n${stdout}\`\`\``);
});

test("the valid examples earn no finding", async () => {
  const { files } = JSON.parse((await specgate(".", ["check", "docs/examples/valid", "--format", "json"])).stdout);
  expect(files.map(({ findings }) => findings)).toEqual([[], []]);
});

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const prose = readPage(page).replace(/^```.*?^```$/gms, "");
  const anchorsOf = (target) =>
    Array.from(readPage(target).matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = Array.from(prose.matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)).filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
