import { delimiter, join } from "node:path";
import { ROOT } from "./packages.ts";

/** The environment in which a tool's name runs this checkout's build of it. */
export const TOOL_ENVIRONMENT: NodeJS.ProcessEnv = {
  ...process.env,
  PATH: [join(ROOT, "node_modules/.bin"), process.env.PATH].join(delimiter),
};

/** The arguments for `bash` to run a script that fails if any stage of a pipe does. */
export function strictBash(script: string): string[] {
  return ["-e", "-o", "pipefail", "-c", script];
}
