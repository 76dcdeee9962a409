import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";

const PROJECT = fileURLToPath(new URL("../../..", import.meta.url));
const LEVELS = ["error", "warning", "notice"];
const POSITIONS = ["line", "endLine", "col", "endColumn"];

/**
 * Runs the bundled action as the runner does, against the fake, in a `job` from `repository.checkout`.
 *
 * Returns `{ exitCode, stdout, stderr, commands, annotations, outputs, summary }`. `commands` has all that the runner
 * would obey, as `{ name, properties, message }`. An annotation is `{ level, message, file?, line?, col?, title?, … }`.
 */
export async function runAction(fake, job, { inputs, env, node = process.execPath, root = PROJECT } = {}) {
  const step = mkdtempSync(join(job.env.RUNNER_TEMP, "step-"));
  const files = { GITHUB_OUTPUT: join(step, "output"), GITHUB_STEP_SUMMARY: join(step, "summary") };
  for (const file of Object.values(files)) writeFileSync(file, "");

  const child = spawn(node, [join(root, "dist/action/index.js")], {
    cwd: job.workspace,
    env: { ...actionEnvironment(fake, job, inputs, root), ...files, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const [stdout, stderr, [exitCode]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  const commands = `${stdout}\n${stderr}`.split(/\r\n?|\n/).flatMap(parseCommand);
  return {
    exitCode,
    stdout,
    stderr,
    commands,
    annotations: commands.filter(({ name }) => LEVELS.includes(name)).map(toAnnotation),
    outputs: parseOutputs(readFileSync(files.GITHUB_OUTPUT, "utf8")),
    summary: readFileSync(files.GITHUB_STEP_SUMMARY, "utf8"),
  };
}

/** The runner sets every declared input: to the workflow's value, to its default, or to nothing. */
function actionEnvironment(fake, job, inputs = {}, root) {
  const declared = parse(readFileSync(join(root, "action.yml"), "utf8")).inputs;
  const unknown = Object.keys(inputs).find((name) => !Object.hasOwn(declared, name));
  if (unknown) throw new Error(`action.yml has no input "${unknown}".`);
  const variables = Object.entries(declared).map(([name, { default: fallback = "" }]) => [
    `INPUT_${name.replaceAll(" ", "_").toUpperCase()}`,
    String(inputs[name] ?? evaluate(String(fallback), fake)),
  ]);
  return { PATH: process.env.PATH, ...job.env, ...fake.env, ...Object.fromEntries(variables) };
}

function evaluate(value, fake) {
  return value.replace(/\$\{\{(.*?)\}\}/g, (whole, expression) => {
    if (expression.trim() === "github.token") return fake.token;
    if (expression.trim() === "strategy.job-index") return "0";
    throw new Error(`No value is known for ${whole} in action.yml.`);
  });
}

/** The runner obeys `::name key=value,…::message` after leading blanks, and `##[name]message` anywhere in a line. */
function parseCommand(line) {
  const match = line.match(/^\s*::([\w-]+)(?: (.*?))?::(.*)/s) ?? line.match(/##\[([\w-]+)(?: ([^\]]*))?\](.*)/s);
  if (!match) return [];
  const [, name, list = "", message] = match;
  const properties = Array.from(list.matchAll(/(\w+)=([^,]*)/g), ([, key, value]) => [
    key,
    value.replace(/%(0D|0A|3A|2C|25)/g, decodeURIComponent),
  ]);
  return [
    { name, properties: Object.fromEntries(properties), message: message.replace(/%(0D|0A|25)/g, decodeURIComponent) },
  ];
}

function toAnnotation({ name, properties, message }) {
  const typed = Object.entries(properties).map(([key, value]) => [
    key,
    POSITIONS.includes(key) ? Number(value) : value,
  ]);
  return { level: name, message, ...Object.fromEntries(typed) };
}

/** Each output is `name<<DELIMITER`, its lines, and the delimiter again. */
function parseOutputs(content) {
  const outputs = content.matchAll(/([^\n]+?)<<([^\n]+)\n(.*?)\n\2\n/gs);
  return Object.fromEntries(Array.from(outputs, ([, name, , value]) => [name, value]));
}
