import { once } from "node:events";
import { constants } from "node:os";

const PASSED_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Gives this process's stdio and signals to a program, and exits with its status. */
export async function handOver(program: string, args: string[]): Promise<never> {
  const { spawn } = await import("node:child_process");
  const child = spawn(program, args, { stdio: "inherit" });
  for (const signal of PASSED_SIGNALS)
    process.removeAllListeners(signal).on(signal, () => child.kill(signal));
  const [status, signal] = await once(child, "exit");
  process.exit(status ?? 128 + constants.signals[signal as NodeJS.Signals]);
}
