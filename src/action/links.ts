import { everyFile, hasProblems, isRemoved, type Report } from "../gate/report.js";
import type { ChangedFile } from "../github/changes.js";
import type { LinkTo } from "../report/markdown/findings.js";
import { redact } from "../specs/common/credentials.js";
import type { Job } from "./job.js";

/** Links only where the commit is known to have the line: not to a built file, nor to one that only the merge shows. */
export async function linkerFor(job: Job, report: Report, diff: readonly ChangedFile[] = []): Promise<LinkTo> {
  const { serverUrl, repository, pull } = job.event;
  const commitUrl = `${serverUrl}/${repository}/blob/${pull?.headSha ?? job.head.sha}`;
  const linkable = new Set(
    pull ? diff.filter(({ status }) => status !== "removed").map(({ path }) => path) : await committed(job, report),
  );
  return ({ path }, line) =>
    linkable.has(path) && redact(path) === path ? `${commitUrl}/${encodePath(path)}#L${line}` : undefined;
}

async function committed({ workspace }: Job, report: Report): Promise<string[]> {
  const paths = everyFile(report)
    .filter((file) => !isRemoved(file) && hasProblems(file))
    .map(({ path }) => path);
  const built = paths.length > 0 ? await workspace.unseen(paths) : undefined;
  return paths.filter((path) => !built?.has(path));
}

/** A round bracket would end a Markdown link. */
function encodePath(path: string): string {
  return encodeURIComponent(path).replaceAll("%2F", "/").replaceAll("(", "%28").replaceAll(")", "%29");
}
