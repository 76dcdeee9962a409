// Draws docs/summary.png: the comment that the bundled action writes on a sample pull request.
// Needs cmark-gfm and chromium on PATH.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { startFakeGitHub } from "../test/support/fake-github/index.js";
import { runAction } from "../test/support/fake-github/run-action.js";
import { createRepository } from "../test/support/repository.js";

const STYLE = `
  body { font: 14px/1.5 "Noto Sans", sans-serif; color: #1f2328; margin: 8px; padding: 0 16px 8px; border: 1px solid #d1d9e0; border-radius: 6px }
  h2 { font-size: 21px; padding-bottom: 6px; border-bottom: 1px solid #d1d9e0 }
  h2, h3 { margin: 16px 0 10px; font-weight: 600 }
  p, ul, table, details, blockquote { margin: 0 0 12px }
  code { font: 12px monospace; background: #818b981f; padding: 2px 5px; border-radius: 6px }
  table { border-collapse: collapse } td, th { border: 1px solid #d1d9e0; padding: 6px 13px }
  blockquote { padding: 0 1em; color: #59636e; border-left: 4px solid #d1d9e0 } a { color: #0969da }`;
const QUIET = [
  "no-first-run",
  "disable-gpu",
  "disable-quic",
  "disable-background-networking",
  "disable-component-update",
  "disable-sync",
];

async function sampleSummary() {
  const [card, tools] = ["agent-card.json", "toolspec.json"].map((name) =>
    readFileSync(`docs/examples/valid/${name}`, "utf8"),
  );
  const repository = createRepository({ "agent/agent-card.json": card, "server/toolspec.json": tools });
  repository.commit("topic", {
    "agent/agent-card.json": card.replace('"streaming": true', '"streaming": true, "push_notifications": true'),
    "server/toolspec.json": tools
      .replace('"title": {', '"branch": { "type": "string", "description": "Where to look." }, $&')
      .replace('["title"]', '["title", "branch"]'),
  });
  const pull = repository.openPullRequest("topic");
  const fake = await startFakeGitHub(repository);
  await runAction(fake, repository.checkout("pull_request", pull));
  const [{ body }] = fake.issueComments(pull);
  await fake.close();
  repository.remove();
  return body;
}

const markdown = await sampleSummary();
const html = execFileSync(
  "cmark-gfm",
  ["--unsafe", "--hardbreaks", "-e", "table", "-e", "autolink", "-e", "strikethrough"],
  { input: markdown },
);
const scratch = mkdtempSync(join(tmpdir(), "specgate-picture-"));
writeFileSync(join(scratch, "page.html"), `<!doctype html><meta charset="utf-8"><style>${STYLE}</style>${html}`);
const flags = [
  ...QUIET,
  "headless",
  "hide-scrollbars",
  `user-data-dir=${scratch}`,
  "window-size=880,826",
  `screenshot=${resolve("docs/summary.png")}`,
];
if (process.getuid?.() === 0) flags.push("no-sandbox");
execFileSync("chromium", [...flags.map((flag) => `--${flag}`), join(scratch, "page.html")], { stdio: "ignore" });
rmSync(scratch, { recursive: true, force: true });
