// Installs and builds, each only if needed; arguments go to turbo.
// It is plain JavaScript because it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");

/**
 * Output goes to stderr, since npm reads the stdout of a `prepare` script.
 *
 * @param {string} command
 */
function run(command) {
  // A global install from git would pass its --global on to `npm ci`.
  const env = { ...process.env, npm_config_global: "false", TURBO_TELEMETRY_DISABLED: "1" };
  const { status } = spawnSync(command, { cwd: root, env, shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

/** @param {string} path */
function modified(path) {
  return statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

const hasBuildTools = modified("node_modules/turbo") > 0;
// npx runs this before its first use of a bin, perhaps while another stage of the pipe is loading one.
if (hasBuildTools && process.env.npm_command === "exec") process.exit(0);
const isInstalling = process.env.npm_lifecycle_event === "prepare";
const isStale = !isInstalling && modified("node_modules/.package-lock.json") < modified("package-lock.json");
if (!hasBuildTools || isStale) run("npm ci --include=dev --ignore-scripts");
const turbo = join("node_modules", ".bin", "turbo");
run([turbo, "run build --output-logs=errors-only --concurrency=100%", ...process.argv.slice(2)].join(" "));
