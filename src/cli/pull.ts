import { type Inspection, inspect, specFileIn } from "../gate/inspect.js";
import { hasErrors, tally } from "../gate/report.js";
import { signatureFindings } from "../gate/signatures.js";
import { differences, driftFindings, readServer, type Served, servedTools } from "../live/compare.js";
import { headersFromEnv } from "../live/headers.js";
import { lostPlaceholders, pulledText } from "../live/pulled-text.js";
import type { PullOptions } from "../live/remote.js";
import { isFitToShow } from "../specs/common/credentials.js";
import { toFindings } from "../specs/common/judge.js";
import { unfilledPlaceholder } from "../specs/common/rules/unfilled-placeholder.js";
import { UserError } from "../specs/common/user-error.js";
import { printable, quote } from "../specs/common/words.js";
import { howServed } from "../specs/repository/rules/how-served.js";
import { replaceFile } from "./files.js";
import { printReport } from "./output.js";
import { openProject, type SettingFlags } from "./project.js";
import { reportOn, requireFile, requireSetup } from "./single-file.js";
import { type ExitCode, FAILED, PASSED, print } from "./terminal.js";

interface Flags extends SettingFlags {
  out?: string;
  check?: boolean;
  header?: string[];
  timeout: string;
}

export async function run(kind: string, source: string[], flags: Flags): Promise<ExitCode> {
  if (kind !== "card" && kind !== "tools") throw new UserError(`"pull" takes "card" or "tools", not ${quote(kind)}.`);
  const { out, check } = flags;
  if (check && out === undefined) throw new UserError("--check needs --out, the file to compare with the server.");
  const project = openProject(flags);
  const { workspace } = project;
  const path = workspace.pathOf(out ?? (kind === "card" ? "agent-card.json" : "toolspec.json"));
  const file = { ...specFileIn(workspace, path), namedAs: kind } as const;
  const { settings, keys } = await requireSetup(project);
  const policy = settings.policyFor(path);

  async function judge(content: Buffer): Promise<Inspection> {
    const inspection = inspect(file, content, policy);
    const { report, written } = inspection;
    report.findings.push(...(await signatureFindings(report, written, keys, policy)));
    return inspection;
  }

  const hasFile = out !== undefined && (check || workspace.kindOf(path) !== undefined);
  const existing = hasFile ? await judge(requireFile(project, out)) : undefined;
  if (existing) assertFilled(existing);
  const served = await fetchSpec(kind, source, readAccess(flags));
  const matches = existing?.subject !== undefined && differences(existing.subject.spec, served.spec).length === 0;
  const text = pulledText(served.spec, existing?.subject);
  const pulled = await judge(Buffer.from(text));
  // A file that already tells the truth keeps its formatting, order and signature, unless a rewrite mends an error.
  const errorsIn = ({ report }: Inspection): number => tally([report]).error;
  const kept = existing && (check || (matches && errorsIn(existing) <= errorsIn(pulled))) ? existing : undefined;
  const { report, subject } = kept ?? pulled;
  report.findings.push(
    ...(check && subject ? driftFindings(subject, served) : toFindings(howServed, served.remarks, policy)),
  );

  const stream = out === undefined ? process.stderr : process.stdout;
  if (out === undefined) {
    if (isFitToShow(text)) process.stdout.write(text);
    else print(["What the server gave holds a credential, so it is not printed. --out saves it."], stream);
  } else if (!kept) {
    await replaceFile(out, text);
    const losses = lostPlaceholders(text, existing?.subject).map(
      (name) =>
        `It no longer has \${${name}}. Before you commit, check that the server's value is not written out in it.`,
    );
    print([`Wrote ${printable(out)}.`, ...losses, ""]);
  } else if (matches) print([`The server matches ${printable(out)}.`, ""]);
  const passed = !hasErrors(report);
  await printReport(reportOn(report), { passed, showPath: project.showPath }, stream);
  return passed ? PASSED : FAILED;
}

/** Without its value a placeholder would pass for drift, and be overwritten. */
function assertFilled({ report }: Inspection): void {
  const unfilled = report.findings.find(({ rule, path }) => rule === unfilledPlaceholder.id && path.length > 0);
  if (!unfilled) return;
  throw new UserError(
    `${quote(report.path)} cannot be compared with the server. ${unfilled.message} Give the server's value with --var NAME=VALUE.`,
  );
}

function readAccess({ header = [], timeout }: Flags): PullOptions {
  const seconds = Number(timeout);
  if (!(seconds > 0 && seconds <= 3600))
    throw new UserError(`--timeout takes up to 3600 seconds, not ${quote(timeout)}.`);
  return { headers: headersFromEnv(header, process.env), timeoutMs: Math.ceil(seconds * 1000) };
}

/** Only what follows "--" is ever run, so that a mistyped URL is not taken for a command. */
async function fetchSpec(kind: "card" | "tools", source: string[], access: PullOptions): Promise<Served> {
  const [first = "", ...rest] = source;
  const isCommand = kind === "tools" && process.argv.indexOf("--") === process.argv.length - source.length - 1;
  if (!isCommand && rest.length > 0) throw new UserError('Give one URL or, for tools, "--" and then a command.');
  if (!isCommand) return readServer(kind, first, access);
  if (Object.keys(access.headers ?? {}).length > 0)
    throw new UserError("--header is for a URL. A command gets this environment.");
  const { pullToolsFromCommand } = await import("../live/pull-command.js");
  return servedTools(await pullToolsFromCommand({ command: first, args: rest }, access));
}
