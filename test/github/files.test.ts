import { describe, expect, it } from "vitest";
import { fake, manyFiles, openPull, readFiles } from "./setup.js";

const PLAIN = {
  "empty.json": "",
  "crlf.json": '{\r\n"id": 12345678901234567890, "name": "날씨 🌦"}',
  'odd "name": {x}.json': "{}",
};
const MANGLED_AS_TEXT = {
  "bom.json": "\ufeff{}",
  "utf16.json": Buffer.from("\ufeff{}", "utf16le"),
  "latin1.json": Buffer.from('"café"', "latin1"),
  "long.json": "x".repeat(600_000),
};
const MAX_BYTES = 600_000;

const asHex = (content) => Buffer.from(content).toString("hex");

describe.each(["GraphQL", "REST"])("by %s", (api) => {
  function serve(files, options = {}) {
    const opened = openPull(files, {}, options);
    if (api === "REST") fake.fail(/graphql/, { status: 200, body: { errors: [{ type: "RATE_LIMITED" }] } });
    return opened;
  }

  it.each(["sha1", "sha256"])("gives the exact bytes in a %s repository", async (objectFormat) => {
    const files = { ...PLAIN, ...MANGLED_AS_TEXT };
    const { github, base } = serve(files, { objectFormat });
    const contents = await readFiles(github, base, Object.keys(files), MAX_BYTES);
    expect(contents.map(asHex)).toEqual(Object.values(files).map(asHex));
  });

  it("tells what is missing or too large without fetching it, and follows no symlink", async () => {
    const { github, base } = serve({ "a/big.json": "123456789", link: { symlink: "a" } });
    const contents = await readFiles(github, base, ["nowhere.json", "a", "a/big.json", "link"], 8);
    expect(contents).toEqual(["missing", "missing", "too-large", Buffer.from("a")]);
    expect(fake.requests).toHaveLength(api === "REST" ? 3 : 1);
  });

  it("does not take an unknown commit for one without the file", async () => {
    const { github } = serve(PLAIN);
    await expect(readFiles(github, "f".repeat(40), ["empty.json"], 8)).rejects.toThrow("did not find it");
  });
});

it("reads 200 files in two requests", async () => {
  const files = manyFiles(200);
  const { github, base } = openPull(files);
  const contents = await readFiles(github, base, Object.keys(files), MAX_BYTES);
  expect(contents.map(String)).toEqual(Object.values(files));
  expect(fake.requests).toHaveLength(2);
});

it("asks nothing when nothing is wanted", async () => {
  const { github, base } = openPull();
  expect(await readFiles(github, base, [], MAX_BYTES)).toEqual([]);
  expect(fake.requests).toEqual([]);
});

it("refuses bytes that are not the blob's", async () => {
  const { github, base } = openPull(MANGLED_AS_TEXT);
  fake.fail(/blobs/, { status: 200, body: { content: btoa("{}") } });
  await expect(readFiles(github, base, ["bom.json"], MAX_BYTES)).rejects.toThrow('Could not read "bom.json"');
});

it("does not call a file missing because a list was cut", async () => {
  const { github, base } = openPull(manyFiles(3));
  fake.settings.maxTreeEntries = 2;
  fake.fail(/graphql/);
  await expect(readFiles(github, base, ["2.json"], MAX_BYTES)).rejects.toThrow("too many files to list");
});
