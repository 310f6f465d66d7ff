import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { InputError } from "@karakuri/core";

const MAX_LOG_CHARACTERS = 1 << 16;

/** Names a file so that ffmpeg takes it for neither an option nor a URL. */
export function ffmpegPath(path: string): string {
  return `file:${resolve(path)}`;
}

/** With its format given, a file cannot turn out to be a playlist that names others. */
export function ffmpegInput(path: string, format: string): string[] {
  return ["-protocol_whitelist", "file", "-f", format, "-i", ffmpegPath(path)];
}

/** An installed ffmpeg or ffprobe at work, with no shell. */
export class Ffmpeg {
  readonly child: ChildProcessWithoutNullStreams;
  private readonly program: string;
  private readonly status: Promise<number | null>;
  private log = "";

  private constructor(program: string, args: string[]) {
    this.program = program;
    this.child = spawn(program, ["-v", "error", ...(program === "ffmpeg" ? ["-nostdin"] : []), ...args], {
      windowsHide: true,
    });
    this.status = new Promise((closed) => this.child.on("close", closed));
    // A write fails only once the program has, and then its log says more.
    this.child.stdin?.on("error", () => {});
    this.child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.log = (this.log + text).slice(0, MAX_LOG_CHARACTERS);
    });
  }

  /** `purpose` is what needs it, for the message where it is not installed. */
  static async start(program: "ffmpeg" | "ffprobe", args: string[], purpose: string): Promise<Ffmpeg> {
    const started = new Ffmpeg(program, args);
    try {
      await once(started.child, "spawn");
      return started;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
      const advice = "install ffmpeg, as by apt install ffmpeg or brew install ffmpeg";
      throw new InputError(`${purpose} needs ${program}, which is not on the PATH; ${advice}`);
    }
  }

  /**
   * Waits for the end. Returns the first complaint of a program that went on regardless, and throws if it failed.
   *
   * @param ignored Decoders whose complaints do not matter.
   */
  async finish(ignored: string[] = []): Promise<string | undefined> {
    const status = await this.status;
    const matters = (line: string): boolean =>
      /^\S/.test(line) && !ignored.some((name) => line.startsWith(`[${name} @`));
    const lines = this.log.split(/\r?\n/).slice(0, -1);
    const complaint = lines.find(matters)?.replace(/\[[^\]]* @ \w+\] |^file:.*?: /g, "");
    if (status !== 0) throw new InputError(`${this.program} failed: ${complaint || "it was stopped"}`);
    return complaint;
  }

  async stop(): Promise<void> {
    this.child.kill("SIGKILL");
    this.child.stdout.destroy();
    await this.status;
  }
}
