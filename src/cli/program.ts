import { Command, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { FAIL_LEVELS } from "../config/options.js";
import type { ExitCode } from "./terminal.js";

const EPILOGUE = `
Exit codes: 0 passed, 1 the gate failed, 2 it could not run.
Settings live in specgate.yml at the repository's root. None is needed.`;

const CHECK_EXAMPLES = `
With no path, it checks the config's "files", or else every file named like
agent-card.json or toolspec.json, and each agent.json or tools.json that is one.

Examples:
  specgate check
  specgate check build/card.json
  specgate check --base origin/main --format markdown`;

const PULL_EXAMPLES = `
Examples:
  specgate pull card https://agent.example.com --out agent-card.json
  specgate pull tools https://example.com/mcp --header Authorization=MCP_AUTH
  specgate pull tools --out toolspec.json --check -- node server.js`;

// biome-ignore lint/suspicious/noExplicitAny: commander decides each command's arguments at run time
type Runner = { run(...args: any[]): Promise<ExitCode> };

/** Each command's code is loaded only when it runs. */
function lazily(load: () => Promise<Runner>): (...args: unknown[]) => Promise<void> {
  return async (...args) => {
    process.exitCode = await (await load()).run(...args);
  };
}

function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description}; may be repeated`).argParser((value, all: string[] = []) => [...all, value]);
}

function format(...choices: string[]): Option {
  return new Option("--format <format>", "how to print the report").choices(["text", ...choices]).default("text");
}

function failOn(): Option {
  return new Option("--fail-on <level>", "the least severity that fails").choices(FAIL_LEVELS).default("error");
}

function withSettings(command: Command): Command {
  return command
    .option("--config <file>", "the config, in place of specgate.yml")
    .addOption(
      new Option("--profile <name>", "google adds Agent Registry's rules to the open specs").choices([
        "google",
        "spec",
      ]),
    );
}

function withVars(command: Command): Command {
  return withSettings(command).addOption(repeatable("--var <NAME=VALUE>", "fill ${NAME} in specs and in the config"));
}

export function createProgram(): Command {
  const program = new Command("specgate")
    .description(manifest.description)
    .version(manifest.version)
    .addHelpText("afterAll", EPILOGUE)
    .exitOverride();

  withVars(program.command("check"))
    .description("check agent cards and tool lists")
    .argument("[path...]", "files, folders or globs")
    .option("--base <ref>", "check what changed since this branch, and say what that does to callers")
    .addOption(format("json", "markdown", "sarif"))
    .addOption(failOn())
    .option("--notices", "show each notice on its line")
    .addHelpText("after", CHECK_EXAMPLES)
    .action(lazily(() => import("./check.js")));

  withSettings(program.command("fix"))
    .description("mend what has a fix, keeping each file's formatting")
    .argument("[path...]", "files, folders or globs")
    .option("--unsafe", "also apply the fixes that are good guesses")
    .option("--dry-run", "print a diff, and write nothing")
    .action(lazily(() => import("./fix.js")));

  withSettings(program.command("migrate"))
    .description("turn a legacy, 0.3 or hybrid card into a 1.0 card, in place")
    .argument("<file>", "the card")
    .option("--speaks <major.minor>", "the A2A version that the server really speaks")
    .addOption(repeatable("--set <NAME=VALUE>", "answer one of its questions"))
    .option("--dry-run", "print a diff, and write nothing")
    .action(lazily(() => import("./migrate.js")));

  program
    .command("diff")
    .description("say what the change between two versions does to callers; exits 1 if it breaks them")
    .argument("<before>", "the old card or tool list")
    .argument("<after>", "the new one")
    .addOption(format("json", "markdown", "sarif"))
    .action(lazily(() => import("./diff.js")));

  withVars(program.command("register"))
    .description("make a registry match the repository; the token comes from SPECGATE_REGISTRY_TOKEN")
    .option("--project <id>", "the Google Cloud project of an Agent Registry")
    .option("--location <name>", "its location", "global")
    .option("--url <url>", "a plain HTTP catalogue or, with --project, the base URL of Google's API")
    .option("--repository <owner/name>", "who owns the services (default: from git's origin)")
    .option("--dry-run", "print the plan, and write nothing")
    .option("--prune", "delete this repository's services whose file is gone")
    .option("--adopt", "take over a service that this repository did not create")
    .action(lazily(() => import("./register.js")));

  withVars(program.command("pull"))
    .description("read a card or a tool list from a running server")
    .usage("card|tools [options] (URL | -- COMMAND...)")
    .argument("<kind>", "card or tools")
    .argument("<source...>", "a URL or, for tools, a command that starts a server on stdio")
    .option("--out <file>", "write it here, not to standard output")
    .option("--check", "write nothing, and fail if the --out file differs from the server or has an error")
    .addOption(repeatable("--header <NAME=VARIABLE>", "send a header whose value is in this environment variable"))
    .option("--timeout <seconds>", "how long to wait for the server", "60")
    .addHelpText("after", PULL_EXAMPLES)
    .action(lazily(() => import("./pull.js")));

  program
    .command("rules")
    .description("list the rules, or explain one")
    .argument("[id]", "a rule's id")
    .action(lazily(() => import("./rules.js")));

  return program;
}
