import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { host } from "@karakuri/cli/host";
import { InputError } from "@karakuri/core";
import type { Task } from "./plan.ts";
import { hashFile } from "./recipe.ts";

const FORMAT_VERSION = 2;
const BOOKS_FOLDER = ".batch-run";
const SCRATCH_NAME = /^scratch-(\d+)-/;
const PERMISSION_BITS = 0o777;

/** How a result was made. */
export interface Making {
  /** A hash of the pipeline, and of the input's name and content. */
  recipe: string;
  status: number;
  /** The statuses that passed only by `--allow-status`. */
  allowed: number[];
  seconds: number;
}

/** What is noted about a result, so that a later run can tell whose it is and whether it still holds. */
export interface Receipt extends Making {
  version: number;
  /** From the results' folder, so that the two may move together. Version 1 does not say. */
  input?: string;
  /** Hashes of the result, and of the one that it replaces. */
  result: string;
  replaces?: string;
}

/** The folder of results. A result appears in it whole or not at all, and has a receipt in a hidden folder. */
export class ResultStore {
  /** This run's own folder for unfinished files, on the results' file system so that a rename moves them. */
  readonly scratch: string;
  readonly out: string;
  private readonly books: string;

  constructor(out: string) {
    this.out = out;
    this.books = resolve(out, BOOKS_FOLDER);
    fs.mkdirSync(this.books, { recursive: true });
    for (const entry of fs.readdirSync(this.books)) {
      const owner = SCRATCH_NAME.exec(entry)?.[1];
      if (owner && !host.isRunning(Number(owner)))
        fs.rmSync(join(this.books, entry), { recursive: true, force: true });
    }
    this.scratch = fs.mkdtempSync(join(this.books, `scratch-${host.pid}-`));
  }

  pathOf({ result }: Task): string {
    return join(this.out, result);
  }

  /** The task's input as receipts name it, however it was typed. */
  inputOf({ input }: Task): string {
    return relative(fs.realpathSync(this.out), join(fs.realpathSync(dirname(input)), basename(input)));
  }

  /**
   * The receipt of the file that stands where the task's result would go, if one does.
   *
   * @throws InputError if that file is the user's: no batch wrote it, or it has changed since.
   */
  async receiptOf(task: Task): Promise<Receipt | undefined> {
    if (!fs.existsSync(this.pathOf(task))) return undefined;
    const receipt = this.readReceipt(task);
    if (!receipt) throw this.refusal(task, "was not written by batch-run");
    if (receipt.version > FORMAT_VERSION) throw this.refusal(task, "was written by a newer batch-run");
    const hash = await hashFile(this.pathOf(task));
    if (hash === receipt.result) return receipt;
    // A kill came between the receipt and its result, so this one has to be made again.
    if (hash === receipt.replaces) return { ...receipt, recipe: "", result: hash };
    throw this.refusal(task, "has changed since batch-run wrote it");
  }

  /** Whether a result of this task's input stands at the task's place. */
  holdsResultOf(task: Task): boolean {
    const receipt = fs.existsSync(this.pathOf(task)) ? this.readReceipt(task) : undefined;
    return receipt !== undefined && (receipt.input ?? this.inputOf(task)) === this.inputOf(task);
  }

  refusal(task: Task, reason: string): InputError {
    return new InputError(`${reason}; --force replaces it`, { source: this.pathOf(task) });
  }

  /** Moves a finished file into place. The receipt goes first and knows both files, so a kill between is safe. */
  async keep(task: Task, finished: string, making: Making, replaces: string | undefined): Promise<void> {
    const path = this.pathOf(task);
    const old = fs.statSync(path, { throwIfNoEntry: false });
    if (old?.isFile()) fs.chmodSync(finished, old.mode & PERMISSION_BITS);
    this.writeReceipt(task, { ...making, result: await hashFile(finished), replaces });
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.renameSync(finished, path);
  }

  writeReceipt(task: Task, facts: Omit<Receipt, "version" | "input">): void {
    const receipt: Receipt = { ...facts, version: FORMAT_VERSION, input: this.inputOf(task) };
    const draft = join(this.scratch, "receipt");
    fs.writeFileSync(draft, JSON.stringify(receipt));
    fs.renameSync(draft, this.receiptPath(task));
  }

  close(): void {
    fs.rmSync(this.scratch, { recursive: true, force: true, maxRetries: 3 });
  }

  private readReceipt(task: Task): Receipt | undefined {
    try {
      const receipt = JSON.parse(fs.readFileSync(this.receiptPath(task), "utf8"));
      // Version 1 took any program's status 1 for an answer.
      return receipt.version === 1 ? { ...receipt, allowed: receipt.status === 1 ? [1] : [] } : receipt;
    } catch {
      // Missing or damaged, it vouches for nothing.
      return undefined;
    }
  }

  private receiptPath(task: Task): string {
    return join(this.books, `${createHash("sha256").update(task.result).digest("hex")}.json`);
  }
}
