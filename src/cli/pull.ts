import { inspect, specFileIn } from "../gate/inspect.js";
import { hasErrors } from "../gate/report.js";
import { signatureFindings } from "../gate/signatures.js";
import { type Access, differences, driftFindings, readServer, type Served, servedTools } from "../live/compare.js";
import { headersFromEnv } from "../live/headers.js";
import { stableText } from "../live/stable-text.js";
import { isFitToShow } from "../specs/common/credentials.js";
import { toFindings } from "../specs/common/judge.js";
import { UserError } from "../specs/common/user-error.js";
import { quote } from "../specs/common/words.js";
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
  const hasFile = out !== undefined && (check || workspace.kindOf(path) !== undefined);
  const existing = hasFile ? inspect(file, requireFile(project, out), policy) : undefined;

  const served = await fetchSpec(kind, source, readAccess(flags));
  // A file that already tells the truth keeps its placeholders, its formatting and its signature.
  const isCurrent =
    existing?.subject?.document.flaws.length === 0 && differences(existing.subject.spec, served.spec).length === 0;
  const text = stableText(served.spec.json);
  const { report, subject, written } =
    existing && (check || isCurrent) ? existing : inspect(file, Buffer.from(text), policy);
  report.findings.push(
    ...(check && subject ? driftFindings(subject, served) : toFindings(howServed, served.remarks, policy)),
  );
  report.findings.push(...(await signatureFindings(report, written, keys, policy)));

  if (out === undefined) {
    if (isFitToShow(text)) process.stdout.write(text);
    else print(["What the server gave holds a credential, so it is not printed. --out saves it."], process.stderr);
  } else if (!check && !isCurrent) await replaceFile(out, text);
  const passed = !hasErrors(report);
  await printReport(
    reportOn(report),
    { passed, showPath: project.showPath },
    out === undefined ? process.stderr : process.stdout,
  );
  return passed ? PASSED : FAILED;
}

function readAccess({ header = [], timeout }: Flags): Access {
  const seconds = Number(timeout);
  if (!(seconds > 0 && seconds <= 3600))
    throw new UserError(`--timeout takes up to 3600 seconds, not ${quote(timeout)}.`);
  return { headers: headersFromEnv(header, process.env), timeoutMs: Math.ceil(seconds * 1000) };
}

/** Only what follows "--" is ever run, so that a mistyped URL is not taken for a command. */
async function fetchSpec(kind: "card" | "tools", [first = "", ...rest]: string[], access: Access): Promise<Served> {
  const isCommand = process.argv.includes("--") && kind === "tools";
  if (!isCommand && rest.length > 0) throw new UserError('Give one URL or, for tools, "--" and then a command.');
  if (!isCommand) return readServer(kind, first, access);
  if (Object.keys(access.headers ?? {}).length > 0)
    throw new UserError("--header is for a URL. A command gets this environment.");
  const { pullToolsFromCommand } = await import("../live/pull-command.js");
  return servedTools(await pullToolsFromCommand({ command: first, args: rest }, access));
}
