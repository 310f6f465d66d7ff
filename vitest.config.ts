import { join } from "node:path";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["packages/*/src/**/*.test.ts", "test/**/*.test.ts"],
    // Tests neither use nor fill the cache of whoever runs them.
    env: { XDG_CACHE_HOME: join(import.meta.dirname, "node_modules/.cache/tests") },
    maxWorkers: "100%",
    // Only a guard against hangs: speed is the benchmarks' business.
    testTimeout: 120_000,
    hookTimeout: 240_000,
  },
});
