import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { host } from "@karakuri/cli/host";
import { InputError, quote } from "@karakuri/core";
import { encodeMove, MAX_LINE_CHARACTERS, type Move, MoveDecoder, type Seat } from "@karakuri/ltg";

/** How long to wait for the exit status of a program that has closed its output. */
const EXIT_GRACE_MILLISECONDS = 1000;
/** What a shell gives for a command that it cannot run, or cannot find. */
const NOT_STARTED_STATUSES = [126, 127];

/** A breach of the protocol. Its message follows "player 0". */
export class Breach extends Error {}

/** A player's program. It leads a process group of its own, so that whatever it starts ends with it. */
export class Program {
  private readonly child: ChildProcessByStdio<Writable, Readable, null>;
  private readonly decoder = new MoveDecoder();
  private readonly cancelKillAtExit: () => void;
  /** Resolves to how the program ended. */
  private readonly exited: Promise<string>;
  private readonly command: string;
  private isKilled = false;
  private unread = "";
  private linesRead = 0;
  private wake: () => void = () => {};

  constructor(command: string, seat: Seat) {
    this.command = command;
    this.child = spawn(`${command.trimEnd()} ${seat}`, {
      shell: true,
      detached: true,
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.cancelKillAtExit = host.onExit(() => this.kill());
    this.exited = new Promise((resolve) => {
      this.child.on("error", (error) => resolve(`could not start (${error.message})`));
      this.child.on("exit", (status, signal) =>
        resolve(signal ? `was ended by ${signal}` : `exited with status ${status}`),
      );
    });
    // Its children could hold the pipe open, and make a crash look like a hang.
    void this.exited.then(() => this.kill());
    // A program that has stopped reading loses only when it fails to move.
    this.child.stdin.on("error", () => {});
    // Output is read only on demand, so a program that floods us just fills its pipe.
    this.child.stdout.setEncoding("utf8");
    this.child.stdout.on("readable", () => this.wake()).on("close", () => this.wake());
  }

  tell(move: Move): void {
    this.child.stdin.write(encodeMove(move));
  }

  /** The program's next move. Throws a `Breach` if no legal one comes in time. */
  async ask(timeoutSeconds: number): Promise<Move> {
    const deadline = performance.now() + 1000 * timeoutSeconds;
    for (;;) {
      const move = this.takeMove();
      if (move) return move;
      const text: string | null = this.child.stdout.read();
      if (text === null && this.child.stdout.closed) throw await this.explainEnd();
      if (performance.now() > deadline) throw new Breach(`sent no move within ${timeoutSeconds} s`);
      if (text === null) await this.waitForOutput(deadline);
      else this.unread += text;
    }
  }

  async stop(): Promise<void> {
    this.kill();
    this.cancelKillAtExit();
    this.child.stdin.destroy();
    this.child.stdout.destroy();
    await this.exited;
  }

  private kill(): void {
    // Only once: afterwards the number may go to another process.
    if (!this.isKilled && this.child.pid !== undefined) host.kill(-this.child.pid, "SIGKILL");
    this.isKilled = true;
  }

  private takeMove(): Move | undefined {
    for (;;) {
      const end = this.unread.indexOf("\n");
      if ((end < 0 ? this.unread.length : end) > MAX_LINE_CHARACTERS)
        throw new Breach(`sent an illegal move: a line of more than ${MAX_LINE_CHARACTERS} characters`);
      if (end < 0) return undefined;
      const move = this.decode(this.unread.slice(0, end));
      this.unread = this.unread.slice(end + 1);
      if (move) return move;
    }
  }

  private decode(text: string): Move | undefined {
    try {
      return this.decoder.push({ text, number: ++this.linesRead });
    } catch (error) {
      throw error instanceof InputError ? new Breach(`sent an illegal move: ${error.describe()}`) : error;
    }
  }

  private waitForOutput(deadline: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, Math.ceil(deadline - performance.now()));
      this.wake = (): void => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  /** A mistyped command is the user's fault, not the player's. */
  private async explainEnd(): Promise<Breach | InputError> {
    const ending = await this.describeEnd();
    return this.linesRead === 0 && NOT_STARTED_STATUSES.includes(this.child.exitCode ?? 0)
      ? new InputError(`the player ${quote(this.command)} could not be started`)
      : new Breach(ending);
  }

  private describeEnd(): Promise<string> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, EXIT_GRACE_MILLISECONDS, "closed its output");
      void this.exited.then(resolve).then(() => clearTimeout(timer));
    });
  }
}
