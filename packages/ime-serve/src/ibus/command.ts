import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { InputError } from "@karakuri/core";
import type { Account } from "../converter/paths.ts";

/** Runs IBus's own command, and gives its output. */
export async function runIbus(subcommand: string, env: Account["env"]): Promise<string> {
  try {
    return (await promisify(execFile)("ibus", [subcommand], { env })).stdout.trim();
  } catch (error) {
    const { code, stderr } = error as { code: unknown; stderr: string };
    if (code === "ENOENT") throw new InputError("found no ibus command; expected IBus to be installed");
    throw new InputError(`ibus ${subcommand} failed: ${stderr.trim()}`);
  }
}
