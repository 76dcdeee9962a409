import { afterAll, onTestFinished } from "vitest";
import { startFakeGitHub } from "../support/fake-github/index.js";
import { createRepository } from "../support/repository.js";

export const fake = await startFakeGitHub();
afterAll(() => fake.close());

// The toolkit reads its address when it is imported, so whatever imports it is loaded here, after the fake is up.
Object.assign(process.env, fake.env);
export const { connect } = await import("../../src/github/client.js");
export const { compareCommits, readPullRequest } = await import("../../src/github/changes.js");
export const { listTree, readBranchTip } = await import("../../src/github/commits.js");
export const { readConversation } = await import("../../src/github/conversation.js");
export const { blobIdOf, readFiles } = await import("../../src/github/files.js");
export const { syncReview } = await import("../../src/github/review.js");
export const { syncSummary } = await import("../../src/github/summary.js");

export const PATIENCE = { request: 10_000, pauses: [1, 1], rateLimit: 5_000 };
export const READ_ONLY = { contents: "read", "pull-requests": "read" };

/** A pull request that makes `changes` to `files`, served by the fake. */
export function openPull(files = {}, changes = {}, options = {}) {
  const repository = createRepository(files, options);
  onTestFinished(() => repository.remove());
  const head = repository.commit("topic", changes);
  const pull = repository.openPullRequest("topic");
  fake.reset(repository);
  return { repository, pull, base: repository.tip(), head, github: connect(fake.token, repository.name, PATIENCE) };
}

/** "line 1" to "line N", with some of them replaced. */
export function numberedLines(amount: number, replaced: Record<number, string> = {}) {
  return Array.from({ length: amount }, (_, index) => `${replaced[index + 1] ?? `line ${index + 1}`}\n`).join("");
}

export function manyFiles(amount: number, word = "card") {
  return Object.fromEntries(Array.from({ length: amount }, (_, index) => [`${index}.json`, `${word} ${index}\n`]));
}
