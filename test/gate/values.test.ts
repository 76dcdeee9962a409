import { expect, test } from "vitest";
import { hideValues } from "../../src/specs/common/values.js";

const vars = new Map(Object.entries({ STAGE: "prod", HOST: "prod.example.com", PATH: "/a(b)+", EMPTY: "" }));

test.each([
  ["https://prod.example.com/a(b)+/c", "https://${HOST}${PATH}/c"],
  ["weather-prod is in production", "weather-${STAGE} is in production"],
  ["prodXexample.com", "prodXexample.com"],
])("%s is shown as %s", (text, shown) => {
  expect(hideValues(text, vars)).toBe(shown);
});
