import { resolve } from "node:path";
import { fixContent } from "../gate/fix.js";
import { inspect, specFileIn } from "../gate/inspect.js";
import { hasErrors } from "../gate/report.js";
import { toPointer } from "../json/pointer.js";
import { defuse } from "../report/log-safety.js";
import { migrateCard } from "../specs/a2a/migrate/migrate.js";
import { UserError } from "../specs/common/user-error.js";
import { count, printable, quote } from "../specs/common/words.js";
import { replaceFile, showDiff } from "./files.js";
import { printReport } from "./output.js";
import { openProject, type SettingFlags } from "./project.js";
import { reportOn, requireFile, requireSetup } from "./single-file.js";
import { type ExitCode, FAILED, PASSED, print } from "./terminal.js";

interface Flags extends SettingFlags {
  speaks?: string;
  set?: string[];
  dryRun?: boolean;
}

export async function run(typed: string, flags: Flags): Promise<ExitCode> {
  const project = openProject(flags);
  const file = specFileIn(project.workspace, project.workspace.pathOf(typed));
  const policy = (await requireSetup(project)).settings.policyFor(file.path);
  const { report, written } = inspect(file, requireFile(project, typed), policy);
  const repeated = report.findings.find(({ rule }) => rule === "duplicate-key");
  if (written?.kind !== "card" || repeated) {
    const reason = written?.kind === "tools" ? "It is a tool list." : (repeated ?? report.findings[0])?.message;
    throw new UserError(`${quote(typed)} cannot be migrated as a card. ${reason}`);
  }

  // Safe fixes clear the way first, and then mend what the new shape brings to light.
  const mend = (text: string): ReturnType<typeof fixContent> => fixContent(file, text, policy, false);
  const cleared = mend(report.text());
  const migration = migrateCard(cleared.text, {
    speaks: flags.speaks,
    answers: readAnswers(flags.set ?? []),
  });
  const remarks = flags.dryRun ? process.stderr : process.stdout;
  const say = (...lines: string[]): void => print(lines.map(defuse), remarks);
  if (migration.questions.length > 0) {
    say(
      `${printable(typed)} is unchanged: ${count(migration.questions.length, "thing")} cannot be known from the card.`,
    );
    for (const { name, message } of migration.questions) say("", `  ${printable(name)}`, `    ${message}`);
    say("", "Answer each with --set NAME=VALUE, or in the file, and run this again.");
    return FAILED;
  }

  const { text, inspection, applied } = mend(migration.text);
  if (text === report.text()) say(`${printable(typed)} is an A2A 1.0 card already.`);
  else if (flags.dryRun) print([showDiff(typed, report.text(), text)]);
  else {
    await replaceFile(resolve(project.workspace.root, file.path), text);
    say(`${printable(typed)} is now an A2A 1.0 card.`);
  }
  const mended = [...cleared.applied, ...applied].map(({ rule, pointer, title }) => {
    const place = pointer ? ` at ${printable(pointer)}` : "";
    return `  Mended ${rule}${place}: ${title}`;
  });
  say(...new Set(mended));
  say(...migration.homeless.map((path) => `  Left out, as 1.0 has no place for it: ${printable(toPointer(path))}`));
  say(...migration.warnings.map((warning) => `  Warning: ${warning}`), "");
  const passed = !hasErrors(inspection.report);
  await printReport(reportOn(inspection.report), { passed, showPath: project.showPath }, remarks);
  return passed ? PASSED : FAILED;
}

function readAnswers(entries: readonly string[]): Map<string, string> {
  return new Map(
    entries.map((entry) => {
      const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(entry) ?? [];
      if (!name) throw new UserError(`--set takes NAME=VALUE, not ${quote(entry)}.`);
      return [name, value];
    }),
  );
}
