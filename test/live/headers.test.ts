import { expect, test } from "vitest";
import { headersFromEnv } from "../../src/live/headers.js";

test("takes each value from its variable", () => {
  const headers = headersFromEnv(["Authorization=AUTH", "X-Key=key"], { AUTH: "Bearer a=b", key: "c" });
  expect(headers).toEqual({ Authorization: "Bearer a=b", "X-Key": "c" });
});

test.each([
  ["Authorization: Bearer sesame", "NAME=VARIABLE"],
  ["Authorization=Bearer sesame", "NAME=VARIABLE"],
  ["X-Key=sesame", '"X-Key" is empty or not set'],
  ["X-Key=EMPTY", '"X-Key" is empty or not set'],
  ["X-Key=constructor", '"X-Key" is empty or not set'],
])("refuses %s without repeating it", (flag, words) => {
  const read = () => headersFromEnv([flag], { EMPTY: "" });
  expect(read).toThrow(words);
  expect(read).not.toThrow("sesame");
});
