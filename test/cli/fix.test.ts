import { chmodSync, lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { applyPatch } from "diff";
import { expect, test } from "vitest";
import { replaceFile } from "../../src/cli/files.js";
import { plainFolder } from "../gate/repository.js";
import { folderWith, specgate } from "../support/cli.js";
import { card, pretty } from "../support/specs.js";

const FILE = "agent-card.json";
const STRINGLY = { capabilities: { streaming: "True" } };
const onWindows = (json) => `\ufeff${JSON.stringify(json, null, "\t").replaceAll("\n", "\r\n")}`;
const read = (root, path = FILE) => readFileSync(join(root, path), "utf8");

test("a file is replaced whole, with its formatting, its mode and its link", async () => {
  const root = plainFolder({ "real.json": onWindows(card(STRINGLY)), [FILE]: { symlink: "real.json" } });
  chmodSync(join(root, "real.json"), 0o660);
  const before = statSync(join(root, FILE));
  expect(await specgate(root, ["fix"])).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("Mended 1") });
  expect(read(root, "real.json")).toBe(onWindows(card()));
  expect(lstatSync(join(root, FILE)).isSymbolicLink()).toBe(true);
  expect(statSync(join(root, FILE)).mode).toBe(before.mode);
  expect(statSync(join(root, FILE)).ino).not.toBe(before.ino);
  expect(readdirSync(root)).toEqual([FILE, "real.json"]);
});

test("a dry run prints a patch, and writes nothing", async () => {
  const root = folderWith({ [FILE]: onWindows(card(STRINGLY)) });
  const { stdout } = await specgate(root, ["fix", "--dry-run"]);
  expect(read(root)).toBe(onWindows(card(STRINGLY)));
  expect(applyPatch(read(root), stdout, { autoConvertLineEndings: false })).toBe(onWindows(card()));
});

test("a guess needs --unsafe", async () => {
  const root = folderWith({ [FILE]: pretty(card()).replace("https:", "http:") });
  expect(await specgate(root, ["fix"])).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("--unsafe") });
  expect(await specgate(root, ["fix", "--unsafe"])).toMatchObject({ exitCode: 0 });
  expect(read(root)).toBe(pretty(card()));
});

test("a signed card is left alone, with the reason", async () => {
  const signed = card({ ...STRINGLY, signatures: [{ protected: "e30", signature: "c2ln" }] });
  const root = folderWith({ [FILE]: signed });
  expect(await specgate(root, ["fix"])).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("signed") });
  expect(read(root)).toBe(pretty(signed));
});

test.each([["check"], ["fix", "--dry-run"], ["fix"]])("%s never shows a credential", async (...args) => {
  const secret = "aB3dE6gH9".repeat(4);
  const root = folderWith({ [FILE]: card({ ...STRINGLY, description: `Use ${"ghp"}_${secret}` }) });
  const { exitCode, stdout, stderr } = await specgate(root, args);
  expect(exitCode).toBe(1);
  expect(stdout + stderr).not.toContain(secret);
});

test("a file that cannot be written is named, and nothing is left behind", async () => {
  const root = folderWith({ "out/kept.txt": "" });
  await expect(replaceFile(join(root, "out"), "{}")).rejects.toThrow(/out" cannot be written \(E/);
  expect(readdirSync(root)).toEqual(["out"]);
});

test("with no spec it says where it looked", async () => {
  const run = await specgate(folderWith(), ["fix"]);
  expect(run).toMatchObject({ exitCode: 0, stderr: expect.stringContaining("toolspec.json") });
});
