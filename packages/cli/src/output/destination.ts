import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { OutputError, writeFailure } from "../errors.ts";
import { host } from "../host.ts";
import type { Inputs } from "../input/inputs.ts";
import type { Chunk } from "./format.ts";

/** Where output goes. */
export interface Destination {
  readonly terminal: boolean;
  /** Whether nothing shows until `commit`. */
  readonly atomic: boolean;
  write(chunk: Chunk): void | Promise<void>;
  /** Before the first write: lets only its owner read the file. */
  keepPrivate?(): void;
  /** Says that the output is complete. */
  commit(): void;
}

const PERMISSION_BITS = 0o7777;
const OWNER_ONLY = 0o600;

/** Runs file operations, and words their failure as one of writing `path`. */
function writing<T>(path: string, operations: () => T): T {
  try {
    return operations();
  } catch (error) {
    throw writeFailure(error, path);
  }
}

function standardOutput(): Destination {
  // Each write's callback gets the error too.
  if (process.stdout.listenerCount("error") === 0) process.stdout.on("error", () => {});
  return {
    terminal: host.isTerminal("stdout"),
    atomic: false,
    write: (chunk) =>
      new Promise((written, failed) => {
        process.stdout.write(chunk, (error) => (error ? failed(writeFailure(error, "stdout")) : written()));
      }),
    commit() {},
  };
}

function device(path: string): Destination {
  const fd = fs.openSync(path, "a");
  return {
    terminal: false,
    atomic: false,
    write: (chunk) => writing(path, () => fs.writeFileSync(fd, chunk)),
    commit: () => writing(path, () => fs.closeSync(fd)),
  };
}

/** Where a chain of symbolic links ends, though nothing may be there yet. */
function followLinks(path: string): string {
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? followLinks(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path))) : path;
}

/** Writes beside the file and renames at the end, so that the old one stays whole until then. */
function replacement(path: string, old: fs.BigIntStats | undefined): Destination {
  const target = followLinks(path);
  // Fail before the work, not after it.
  fs.accessSync(dirname(target), fs.constants.W_OK);
  if (old) fs.accessSync(target, fs.constants.W_OK);
  const temporary = join(dirname(target), `.karakuri-${crypto.randomUUID()}.tmp`);
  let mode = old && Number(old.mode) & PERMISSION_BITS;
  let fd: number | undefined;

  function open(): number {
    if (fd !== undefined) return fd;
    host.onExit(() => fs.rmSync(temporary, { force: true }));
    fd = fs.openSync(temporary, "wx", mode);
    if (mode !== undefined) fs.fchmodSync(fd, mode);
    if (old && host.uid === 0) fs.fchownSync(fd, Number(old.uid), Number(old.gid));
    return fd;
  }

  return {
    terminal: false,
    atomic: true,
    write: (chunk) => writing(path, () => fs.writeFileSync(open(), chunk)),
    keepPrivate() {
      mode = OWNER_ONLY;
    },
    commit: () =>
      writing(path, () => {
        fs.fsyncSync(open());
        fs.closeSync(open());
        fs.renameSync(temporary, target);
      }),
  };
}

export function isStdout(path: string | undefined): path is undefined | "-" | "/dev/stdout" {
  return path === undefined || path === "-" || path === "/dev/stdout";
}

export function openDestination(path: string | undefined, inputs: Inputs): Destination {
  if (isStdout(path)) return standardOutput();
  if (path === "" || path.endsWith("/"))
    throw new OutputError("expected a file name to write to", { source: `"${path}"` });
  return writing(path, () => {
    const old = fs.statSync(path, { bigint: true, throwIfNoEntry: false });
    if (old?.isFile() && inputs.includes(old)) {
      throw new OutputError("is also an input; write to another file", { source: path });
    }
    const isDescriptor = /^\/dev\/(stderr|fd\/\d+)$/.test(path);
    return old && (isDescriptor || !old.isFile()) ? device(path) : replacement(path, old);
  });
}
