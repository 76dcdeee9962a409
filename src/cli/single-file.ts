import type { FileReport, Report } from "../gate/report.js";
import { findConfigPath, loadSetup, type Setup } from "../gate/setup.js";
import { UserError } from "../specs/common/user-error.js";
import { quote } from "../specs/common/words.js";
import { unreadableProblem } from "../specs/repository/rules/unreadable-file.js";
import type { Project } from "./project.js";

// For the commands that work on files which the user names, and search for none.

export async function requireSetup({ workspace, options }: Project): Promise<Setup> {
  const setup = await loadSetup(workspace, findConfigPath(workspace, options), options);
  const [problem] = setup.problems;
  if (problem) throw new UserError(`${setup.path}: ${problem.message} ${problem.remedy}`);
  return setup;
}

export function requireFile({ workspace }: Project, typed: string): Buffer {
  const path = workspace.pathOf(typed);
  if (!workspace.kindOf(path)) throw new UserError(`There is no file ${quote(typed)}.`);
  const content = workspace.read(path);
  if (typeof content !== "string") return content;
  const { message, remedy } = unreadableProblem(content);
  throw new UserError(`${quote(typed)}: ${message} ${remedy}`);
}

export function reportOn(file: FileReport): Report {
  return { files: [file], others: [], skipped: [], searched: quote(file.path), isPartial: false, couldNotCheck: false };
}
