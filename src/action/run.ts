import { setFailed } from "@actions/core";
import { headline } from "../report/wording.js";
import { contribute, listen } from "./conversation.js";
import { openJob } from "./job.js";
import { annotate, forLog } from "./log.js";
import { setOutputs, writeJobSummary, writeSarif } from "./outputs.js";
import { reachVerdict } from "./verdict.js";

export async function run(): Promise<void> {
  const job = await openJob();
  // Side by side, since round trips are what a user waits for.
  const [verdict, conversation] = await Promise.all([reachVerdict(job), listen(job)]);
  const { report, onHead, passed, failure } = verdict;

  annotate(onHead ?? report);
  setOutputs(verdict);
  writeJobSummary(verdict);
  if (conversation) await contribute(job, verdict, conversation);
  if (job.inputs.sarifFile) await writeSarif(report, job.inputs.sarifFile);
  if (!passed) setFailed(forLog(failure ?? `specgate: ${headline(report)}.`));
}
