import { constants } from "node:os";
import { isatty } from "node:tty";

const ENDING_SIGNALS = ["SIGTERM", "SIGHUP"] as const;
const exitHandlers = new Set<() => void>();
let isWatchingExit = false;

function onExit(handler: () => void): () => void {
  if (!isWatchingExit) {
    isWatchingExit = true;
    process.on("exit", () => {
      for (const pending of exitHandlers) pending();
    });
    // Left alone, these end the process without an exit event.
    for (const signal of ENDING_SIGNALS)
      process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
  exitHandlers.add(handler);
  return () => void exitHandlers.delete(handler);
}

/** The little that tools need of their process. Only this package touches `process` itself. */
export const host = {
  env: process.env as Readonly<NodeJS.ProcessEnv>,
  pid: process.pid,
  /** Undefined on Windows. */
  uid: process.getuid?.(),
  /** The Node program and the script that start this tool again. */
  command: [process.execPath, process.argv[1]] as const,
  isTerminal: (stream: "stdin" | "stdout" | "stderr"): boolean =>
    isatty(["stdin", "stdout", "stderr"].indexOf(stream)),
  /** Shows a prompt or a board to a person, on stderr, which keeps stdout for results. */
  show: (text: string): void => void process.stderr.write(text),
  /** The size of the terminal that `show` writes to. */
  screenSize: (): { columns: number; rows: number } => ({
    columns: process.stderr.columns || 80,
    rows: process.stderr.rows || 24,
  }),
  /** Runs a synchronous clean-up however the process ends, short of SIGKILL. Returns a function that cancels it. */
  onExit,
  /** Whether a process of any user has this id. */
  isRunning(pid: number): boolean {
    try {
      return process.kill(pid, 0);
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === "EPERM";
    }
  },
  /** Signals a process, or a group if `pid` is negative. Returns whether it was there. Signal 0 only asks. */
  kill(pid: number, signal: NodeJS.Signals | 0): boolean {
    try {
      return process.kill(pid, signal);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ESRCH") return false;
      throw error;
    }
  },
};
