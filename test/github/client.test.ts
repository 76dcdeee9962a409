import { describe, expect, it, vi } from "vitest";
import { UserError } from "../../src/specs/common/user-error.js";
import { connect, fake, openPull, PATIENCE, readBranchTip, readConversation } from "./setup.js";

describe("an outage", () => {
  it.each([{ status: 500 }, { status: 502 }, { connection: "drop" }, { connection: "cut" }])(
    "is ridden out: %o",
    async (fault) => {
      const { github, base } = openPull();
      fake.fail(/GET/, { ...fault, times: 2 });
      expect(await readBranchTip(github, "main")).toBe(base);
      expect(fake.requests).toHaveLength(3);
    },
  );

  it.each([
    [{ status: 503 }, 'GitHub is unavailable (it answered 503 "Server Error"). Run the job again.'],
    [{ connection: "drop" }, "the connection failed with UND_ERR_SOCKET"],
    [{ connection: "cut" }, "its answer was cut short"],
    [{ status: 200, body: "<html>" }, "was not JSON"],
  ])("that lasts is told in words: %o", async (fault, words) => {
    const { github } = openPull();
    fake.fail(/GET/, fault);
    await expect(readBranchTip(github, "main")).rejects.toThrow(words);
    expect(fake.requests).toHaveLength(3);
  });

  it("cannot hold a request for ever", async () => {
    const { repository } = openPull();
    fake.fail(/GET/, { connection: "hang" });
    const github = connect(fake.token, repository.name, { ...PATIENCE, request: 20 });
    await expect(readBranchTip(github, "main")).rejects.toThrow("it did not answer in time");
  });
});

describe("a rate limit", () => {
  it.each([403, 429])("is waited for while it is short: %i", async (status) => {
    const { github, base } = openPull();
    fake.rateLimit(/GET/, { status, retryAfter: 0, times: 2 });
    expect(await readBranchTip(github, "main")).toBe(base);
  });

  it.each([
    ["the reset time", {}, "60 minutes"],
    ["retry-after", { retryAfter: 120 }, "2 minutes"],
    ["no header", { retryAfter: 0, headers: {} }, "1 minute"],
  ])("is told at once when it is long, by %s", async (_, limit, wait) => {
    const { github } = openPull();
    fake.rateLimit(/GET/, limit);
    await expect(readBranchTip(github, "main")).rejects.toThrow(`rate limit. Run the job again in ${wait}.`);
    expect(fake.requests).toHaveLength(1);
  });

  it("that keeps coming back is given up on", async () => {
    const { github } = openPull();
    fake.rateLimit(/GET/, { retryAfter: 0 });
    await expect(readBranchTip(github, "main")).rejects.toThrow("rate limit");
    expect(fake.requests).toHaveLength(4);
  });

  it("has one allowance for the whole run", async () => {
    const { repository } = openPull();
    const github = connect(fake.token, repository.name, { ...PATIENCE, rateLimit: 1_000 });
    fake.rateLimit(/GET/, { retryAfter: 1 });
    await expect(readBranchTip(github, "main")).rejects.toThrow("rate limit");
    expect(fake.requests).toHaveLength(2);
  });
});

describe("a refusal", () => {
  it("names the missing permission, and is not repeated", async () => {
    const { github } = openPull();
    fake.settings.permissions = {};
    const error = await readBranchTip(github, "main").catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toBe(
      'Could not read the branch "main": GitHub denied access (it answered 403 "Resource not accessible by integration"). Give the job "contents: read" under "permissions".',
    );
    expect(fake.requests).toHaveLength(1);
  });

  it("names the input when the token is wrong or empty", async () => {
    const { repository } = openPull();
    await expect(readBranchTip(connect("stale", repository.name), "main")).rejects.toThrow('"github-token"');
    expect(() => connect("", repository.name)).toThrow('"github-token"');
  });

  it("keeps the server's words on one line", async () => {
    const { github } = openPull();
    fake.fail(/GET/, { status: 400, body: { message: "no\n::error::forged" } });
    await expect(readBranchTip(github, "main")).rejects.toThrow('"no ::error::forged"');
  });
});

it("keeps the toolkit's fetch, which knows the proxy, beside the time limit", async () => {
  const { defaults } = await import("@actions/github/lib/utils");
  const { github } = openPull();
  const seen = vi.fn();
  github.octokit.hook.before("request", ({ request }) => seen(request.fetch, request.signal));
  await readBranchTip(github, "main");
  expect(seen).toHaveBeenCalledExactlyOnceWith(defaults.request.fetch, expect.any(AbortSignal));
});

it("finds GraphQL beside the API when no variable names it", async () => {
  const { github, pull } = openPull();
  fake.settings.viewer = "release-app[bot]";
  vi.stubEnv("GITHUB_GRAPHQL_URL", "");
  const { viewer } = await readConversation(github, pull.number);
  vi.unstubAllEnvs();
  expect(viewer).toBe("release-app[bot]");
});
