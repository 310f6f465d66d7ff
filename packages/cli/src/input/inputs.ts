import { type BigIntStats, createReadStream, fstatSync, open, statSync } from "node:fs";
import { Socket } from "node:net";
import { isatty } from "node:tty";
import { promisify } from "node:util";
import { InputError } from "@karakuri/core";
import { STDIN_NAME_VARIABLE } from "../environment.ts";
import { StreamInput } from "./stream-input.ts";

const STDIN = 0;
const CHUNK_BYTES = 1 << 18;

const isStdin = (path: string): boolean => path === "-" || path === "/dev/stdin";

async function* readStdin(): AsyncGenerator<Uint8Array> {
  const stats = fstatSync(STDIN);
  if (stats.isDirectory()) throw new InputError("is a directory; expected a file");
  if (stats.isFIFO() || stats.isSocket() || isatty(STDIN)) return yield* process.stdin;
  // A file or device stays open. Otherwise a worker would be given its number, and Node 24 aborts on closing that.
  const file = createReadStream("", { fd: STDIN, highWaterMark: CHUNK_BYTES, autoClose: false });
  yield* file.iterator({ destroyOnReturn: false });
}

async function* readPath(path: string): AsyncGenerator<Uint8Array> {
  const stats = statSync(path);
  if (stats.isDirectory()) throw new InputError("is a directory; expected a file (batch-run takes folders)");
  const fd = await promisify(open)(path, "r");
  // A file read that waits on a pipe holds a thread, and the process could then not exit on Ctrl-C.
  yield* stats.isFIFO()
    ? new Socket({ fd, writable: false })
    : createReadStream("", { fd, highWaterMark: CHUNK_BYTES });
}

function identify(path: string): BigIntStats | undefined {
  try {
    return isStdin(path) ? fstatSync(STDIN, { bigint: true }) : statSync(path, { bigint: true });
  } catch {
    // Reading it will report why.
    return undefined;
  }
}

/** All that one run reads: its operands, and the files that its options name. */
export class Inputs {
  encoding = "utf-8";
  private readonly opened = new Map<StreamInput, string>();

  readonly open = (path: string): StreamInput => {
    if (isStdin(path) && this.usesStdin)
      throw new InputError("stdin can be only one of the inputs; name a file for the other");
    const stats = identify(path);
    const settings = {
      size: stats?.isFile() ? Number(stats.size) : undefined,
      encoding: (): string => this.encoding,
    };
    // A descriptor's name would mean another file to a program that we start.
    const isOwnFile = stats?.isFile() && !/^\/(dev\/fd|proc\/self)\//.test(path);
    const input = isStdin(path)
      ? new StreamInput(readStdin(), { ...settings, name: process.env[STDIN_NAME_VARIABLE] || undefined })
      : new StreamInput(readPath(path), { ...settings, name: path, path: isOwnFile ? path : undefined });
    this.opened.set(input, path);
    return input;
  };

  get usesStdin(): boolean {
    return [...this.opened.values()].some(isStdin);
  }

  get lastByteAt(): number {
    return [...this.opened.keys()].reduce((latest, input) => Math.max(latest, input.lastByteAt), 0);
  }

  /** Whether a file is stdin or one of the inputs, under any name. */
  includes({ dev, ino }: BigIntStats): boolean {
    return ["-", ...this.opened.values()]
      .map(identify)
      .some((input) => input?.dev === dev && input.ino === ino);
  }
}
