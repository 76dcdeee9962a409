import type { CheckResult } from "../gate/check.js";
import { viewedIn } from "../gate/head-view.js";
import { everyFile, type FileReport, hasProblems, type Report } from "../gate/report.js";
import { openRemoteCommit } from "../github/commit-tree.js";
import { blobIdOf } from "../github/files.js";
import { UserError } from "../specs/common/user-error.js";
import type { Job } from "./job.js";
import type { Judged } from "./judged.js";

/**
 * The report with its findings on the head commit's lines, which are the ones that GitHub shows. Undefined when the
 * head cannot be read: that costs the review, and not the verdict.
 */
export async function onHeadLines(
  job: Job,
  { tree, diff }: Judged,
  { report, settings }: CheckResult,
): Promise<Report | undefined> {
  const { pull } = job.event;
  if (!pull || !diff) return undefined;
  const inDiff = new Map(diff.map((file) => [file.path, file]));
  const differing = everyFile(report).filter((file) => {
    const { status = "removed", blobId } = inDiff.get(file.path) ?? {};
    const text = status !== "removed" && hasProblems(file) ? file.text() : "";
    return text !== "" && (!blobId || blobIdOf(Buffer.from(text), blobId) !== blobId);
  });
  if (differing.length === 0) return report;
  try {
    const read = await openRemoteCommit(
      job.github(),
      pull.headSha,
      differing.map(({ path }) => path),
    );
    const views = new Map<FileReport, FileReport>();
    for (const file of differing) {
      const head = read(file.path);
      if (typeof head !== "string") views.set(file, await viewedIn(file, head, tree, settings));
    }
    const view = (file: FileReport): FileReport => views.get(file) ?? file;
    return { ...report, files: report.files.map(view), others: report.others.map(view) };
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
