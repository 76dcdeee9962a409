import { defineConfig } from "vitest/config";

export default defineConfig({
  // End-to-end tests spawn git and the bundle many times, often on two cores.
  test: { include: ["test/**/*.test.ts"], testTimeout: 60_000, hookTimeout: 60_000, maxWorkers: "100%" },
});
