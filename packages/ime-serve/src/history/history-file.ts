import {
  closeSync,
  fchmodSync,
  fstatSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { checkLimit, InputError } from "@karakuri/core";
import * as v from "valibot";
import { parseJson } from "../json.ts";

const FORMAT_VERSION = 1;
const HEADER = `${JSON.stringify({ type: "ime-history", version: FORMAT_VERSION })}\n`;
const headerSchema = v.object({ type: v.literal("ime-history"), version: v.number() });
const entrySchema = v.tuple([v.string(), v.string(), v.string()]);
const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;
const MAX_FILE_BYTES = 64 << 20;
/** A rewrite takes milliseconds, so a draft this old was left by a process that died. */
const ABANDONED_DRAFT_MILLISECONDS = 30_000;

/** An empty value removes the key. */
export type Entry = [kind: string, key: string, value: string];

const toLines = (entries: Entry[]): string => entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");

/**
 * A log of entries, one JSON line each, that several processes share. They only append, a whole batch in one
 * write, so they need no lock, and a crash can spoil no line but its own.
 */
export class HistoryFile {
  /** How many entries the log holds, outdated ones included. */
  length = 0;
  /** Kept open so that the file's inode, by which we know it, cannot pass to another. */
  private fd: number | undefined;
  private offset = 0;

  constructor(readonly path: string) {}

  /** The entries added since the last call. If the file was replaced or deleted, they are all that it holds. */
  read(): { isReplaced: boolean; entries: Entry[] } {
    const isReplaced =
      this.fd !== undefined && (!this.isAtPath(this.fd) || fstatSync(this.fd).size < this.offset);
    if (isReplaced) this.close();
    if (this.fd === undefined && statSync(this.path, { throwIfNoEntry: false })) this.open();
    return { isReplaced, entries: this.readTail() };
  }

  append(entries: Entry[]): void {
    mkdirSync(dirname(this.path), { recursive: true, mode: PRIVATE_FOLDER });
    // If another process has rewritten the file meanwhile, the entries went to the old one.
    for (let isSaved = false; !isSaved; ) {
      const fd = openSync(this.path, "a", PRIVATE_FILE);
      try {
        fchmodSync(fd, PRIVATE_FILE);
        // The line feed closes any line that a crash left unfinished.
        writeFileSync(fd, (fstatSync(fd).size === 0 ? HEADER : "\n") + toLines(entries));
        isSaved = this.isAtPath(fd);
      } finally {
        closeSync(fd);
      }
    }
  }

  /**
   * Replaces the log with the entries that `current` gives after a fresh `read`. The draft doubles as a lock,
   * which the rename releases; if another process holds it, the job is left to that one.
   */
  rewrite(current: () => Entry[]): void {
    const target = realpathSync(this.path);
    const draft = `${target}.new`;
    const fd = claim(draft);
    if (fd === undefined) return;
    try {
      writeFileSync(fd, HEADER + toLines(current()));
      fsyncSync(fd);
      renameSync(draft, target);
    } catch (error) {
      rmSync(draft, { force: true });
      throw error;
    } finally {
      closeSync(fd);
    }
    const latecomers = this.readTail();
    if (latecomers.length > 0) this.append(latecomers);
  }

  close(): void {
    if (this.fd !== undefined) closeSync(this.fd);
    [this.fd, this.offset, this.length] = [undefined, 0, 0];
  }

  private open(): void {
    if (!statSync(this.path).isFile()) throw new InputError("is not a regular file");
    this.fd = openSync(this.path, "r");
  }

  private isAtPath(fd: number): boolean {
    return (
      statSync(this.path, { bigint: true, throwIfNoEntry: false })?.ino ===
      fstatSync(fd, { bigint: true }).ino
    );
  }

  private readTail(): Entry[] {
    if (this.fd === undefined) return [];
    const { size } = fstatSync(this.fd);
    checkLimit(size, MAX_FILE_BYTES, "bytes");
    const buffer = Buffer.alloc(Math.max(0, size - this.offset));
    const tail = buffer.subarray(0, readSync(this.fd, buffer, { position: this.offset }));
    if (this.offset === 0 && tail.length > 0) checkHeader(tail.toString().split("\n", 1)[0]);
    const whole = tail.subarray(0, tail.lastIndexOf("\n") + 1);
    this.offset += whole.length;
    const lines = whole.toString().split("\n").filter(Boolean);
    const entries = lines.map((line) => parseJson(entrySchema, line)).filter((entry) => entry !== undefined);
    this.length += entries.length;
    return entries;
  }
}

function checkHeader(line: string): void {
  // Trimming also drops the byte-order mark that an editor may have added.
  const header = parseJson(headerSchema, line.trim());
  if (!header) throw new InputError("is not a history of ime-serve");
  if (header.version !== FORMAT_VERSION) {
    throw new InputError(`has format version ${header.version}; expected ${FORMAT_VERSION}`);
  }
}

function claim(draft: string): number | undefined {
  const left = statSync(draft, { throwIfNoEntry: false });
  if (left && Date.now() - left.mtimeMs > ABANDONED_DRAFT_MILLISECONDS) rmSync(draft, { force: true });
  try {
    return openSync(draft, "wx", PRIVATE_FILE);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return undefined;
    throw error;
  }
}
