import pMap from "p-map";
import { type Call, CONCURRENCY, type GitHub, send } from "./client.js";
import type { Task } from "./failure.js";

const PAGE_SIZE = 100;
/** GitHub lists at most 3,000 files. Comments come oldest first, and ours are seldom late. */
const MAX_PAGES = 30;

/**
 * Reads a list with its pages side by side: first those that `expectedCount` implies, then those that the links name.
 * Octokit's own paging goes one page at a time, and turns a 409 into an empty list.
 */
export async function readPages<Item>(
  github: GitHub,
  task: Task,
  callFor: (paging: { page: number; per_page: number }) => Call<Item[]>,
  expectedCount = 0,
): Promise<Item[]> {
  const pages: Item[][] = [];
  let known = Math.max(Math.ceil(expectedCount / PAGE_SIZE), 1);
  while (pages.length < Math.min(known, MAX_PAGES)) {
    const numbers = Array.from({ length: Math.min(known, MAX_PAGES) }, (_, index) => index + 1).slice(pages.length);
    const answers = await pMap(numbers, (page) => send(github, task, callFor({ page, per_page: PAGE_SIZE })), {
      concurrency: CONCURRENCY,
    });
    for (const { data, headers } of answers) {
      pages.push(data);
      known = Math.max(known, ...linkedPages(headers.link));
    }
  }
  return pages.flat();
}

function linkedPages(link = ""): number[] {
  return Array.from(link.matchAll(/[?&]page=(\d+)/g), (match) => Number(match[1]));
}
