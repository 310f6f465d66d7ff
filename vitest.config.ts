import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["packages/*/src/**/*.test.ts", "test/**/*.test.ts"],
    maxWorkers: "100%",
    // Only a guard against hangs: speed is the benchmarks' business.
    testTimeout: 120_000,
    hookTimeout: 240_000,
  },
});
