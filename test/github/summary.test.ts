import { expect, it } from "vitest";
import { fake, openPull, READ_ONLY, readConversation, syncSummary } from "./setup.js";

function open() {
  const { github, pull } = openPull();
  async function sync(body, overrides = {}) {
    const conversation = await readConversation(github, pull.number);
    fake.clearLog();
    const summary = { number: pull.number, instance: "specs", conversation, body, createIfAbsent: true };
    return syncSummary(github, { ...summary, ...overrides });
  }
  const texts = () => fake.issueComments(pull).map(({ body }) => body.replace(/^<!--.*\n/, ""));
  return { github, pull, sync, texts };
}

it("keeps one comment, and writes only when it changes", async () => {
  const { sync, texts } = open();
  expect(await sync("Failed\n")).toEqual({ outcome: "created" });
  expect(await sync("Failed\n")).toEqual({ outcome: "unchanged" });
  expect(fake.requests).toEqual([]);
  expect(await sync("Passed", { createIfAbsent: false })).toEqual({ outcome: "updated" });
  expect(texts()).toEqual(["Passed"]);
});

it("starts none when told not to", async () => {
  expect(await open().sync("Passed", { createIfAbsent: false })).toEqual({ outcome: "absent" });
  expect(fake.requests).toEqual([]);
});

it("writes the marker that open pull requests already hold", async () => {
  const { pull, sync } = open();
  await sync("Passed", { instance: "abc" });
  expect(fake.issueComments(pull)[0].body).toBe("<!-- specgate:v1 ba7816bf8f01cfea summary -->\nPassed");
});

it("leaves alone a pasted marker, a marker inside a body, and another instance", async () => {
  const { pull, sync, texts } = open();
  const marker = "<!-- specgate:v1 ba7816bf8f01cfea summary -->\n";
  fake.addIssueComment(pull, `${marker}Pasted`, "github-actions");
  fake.addIssueComment(pull, `Quoted\n${marker}here`, "github-actions[bot]");
  await sync("Other");
  expect(await sync("Ours", { instance: "abc" })).toEqual({ outcome: "created" });
  expect(texts()).toEqual(["Pasted", `Quoted\n${marker}here`, "Other", "Ours"]);
});

it.each([
  ["a person's token", "maintainer", undefined],
  [
    "an app whose login comes without its suffix",
    "app[bot]",
    { status: 200, body: { data: { viewer: { login: "app" } } } },
  ],
  ["a person's token while GraphQL is down", "maintainer", {}],
  ["the job's token while GraphQL is down", "github-actions[bot]", {}],
])("knows its comment with %s", async (_, viewer, fault) => {
  const { sync } = open();
  fake.settings.viewer = viewer;
  if (fault) fake.fail(/graphql/, fault);
  await sync("Passed");
  expect(await sync("Passed")).toEqual({ outcome: "unchanged" });
});

it("finds its comment on a later page", async () => {
  const { pull, sync } = open();
  for (let index = 0; index < 250; index++) fake.addIssueComment(pull, "Chatter");
  await sync("Passed");
  expect(await sync("Passed")).toEqual({ outcome: "unchanged" });
});

it.each([{ afterEffect: true }, { times: 2 }, { connection: "cut" }])("is posted once despite %o", async (fault) => {
  const { sync, texts } = open();
  fake.fail(/POST .*comments/, fault);
  expect(await sync("Passed")).toEqual({ outcome: "created" });
  expect(texts()).toEqual(["Passed"]);
});

it("removes the twin that a simultaneous run made", async () => {
  const { github, pull, sync, texts } = open();
  const conversation = await readConversation(github, pull.number);
  await sync("First");
  await sync("Second", { conversation });
  await sync("Third");
  expect(texts()).toEqual(["Third"]);
});

it("starts again when its comment was deleted during the run", async () => {
  const { github, pull, sync, texts } = open();
  await sync("First");
  const conversation = await readConversation(github, pull.number);
  fake.deleteComment(fake.issueComments(pull)[0]);
  expect(await sync("Second", { conversation })).toEqual({ outcome: "created" });
  expect(texts()).toEqual(["Second"]);
});

it("cuts a body that GitHub would refuse, between characters", async () => {
  const { sync, texts } = open();
  await sync("🌦".repeat(40_000));
  expect(texts()[0]).toMatch(/^🌦{32000,}…$/u);
  expect(await sync("🌦".repeat(40_000))).toEqual({ outcome: "unchanged" });
});

it.each([
  ["a fork", () => Object.assign(fake.settings, { permissions: READ_ONLY }), '"pull-requests: write"'],
  ["a 404", () => fake.fail(/POST .*comments/, { status: 404 }), '"pull-requests: write"'],
  ["a rate limit", () => fake.rateLimit(/POST .*comments/), "rate limit"],
  ["an outage", () => fake.fail(/POST .*comments/), "unavailable"],
  ["comments that cannot be read", () => fake.fail(/GET/), "Could not read the comments"],
])("gives the reason for %s", async (_, arrange, words) => {
  const { sync, texts } = open();
  arrange();
  expect(await sync("Passed")).toEqual({ outcome: "failed", failure: expect.stringContaining(words) });
  expect(texts()).toEqual([]);
});
