// npm run batch: turbo runs each tool over its fixtures into out/, and out/index.html shows the results.
import { spawnSync } from "node:child_process";
import { ROOT } from "../workspace/packages.ts";
import { TOOL_ENVIRONMENT } from "../workspace/shell.ts";
import { writeGallery } from "./gallery.ts";

const { status } = spawnSync(
  "turbo",
  ["run", "batch", "--concurrency=100%", "--output-logs=new-only", ...process.argv.slice(2)],
  {
    cwd: ROOT,
    env: { ...TOOL_ENVIRONMENT, TURBO_TELEMETRY_DISABLED: "1" },
    stdio: "inherit",
  },
);
if (status !== 0) process.exit(status ?? 1);
console.log(`The gallery is ${await writeGallery()}`);
