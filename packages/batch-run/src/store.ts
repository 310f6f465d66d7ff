import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { host } from "@karakuri/cli";
import { InputError } from "@karakuri/core";
import type { Task } from "./plan.ts";

const FORMAT_VERSION = 1;
const BOOKS_FOLDER = ".batch-run";
const SCRATCH_NAME = /^scratch-(\d+)-/;

/** What is noted about a result, so that a later run can tell whether it still holds. */
export interface Receipt {
  version: number;
  /** A hash of the pipeline, and of the input's name and content. */
  recipe: string;
  /** A hash of the result. */
  result: string;
  status: number;
  seconds: number;
}

async function hashFile(path: string, prefix = ""): Promise<string> {
  const hash = createHash("sha256").update(prefix);
  for await (const chunk of fs.createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk);
  return hash.digest("hex");
}

export function recipeOf(pipeline: string, { input }: Task): Promise<string> {
  return hashFile(input, JSON.stringify([pipeline, input]));
}

/** The folder of results. A result appears in it whole or not at all, and has a receipt in a hidden folder. */
export class ResultStore {
  /** This run's own folder for unfinished files, on the results' file system so that a rename moves them. */
  readonly scratch: string;
  private readonly out: string;
  private readonly books: string;

  constructor(out: string) {
    this.out = out;
    this.books = join(out, BOOKS_FOLDER);
    fs.mkdirSync(this.books, { recursive: true });
    for (const entry of fs.readdirSync(this.books)) {
      const owner = SCRATCH_NAME.exec(entry)?.[1];
      if (owner && !host.isRunning(Number(owner)))
        fs.rmSync(join(this.books, entry), { recursive: true, force: true });
    }
    this.scratch = fs.mkdtempSync(join(this.books, `scratch-${host.pid}-`));
  }

  pathOf(task: Task): string {
    return join(this.out, task.result);
  }

  hasResult(task: Task): boolean {
    return fs.existsSync(this.pathOf(task));
  }

  /** Whether a file that no batch wrote stands where the result would go. */
  isForeign(task: Task): boolean {
    return this.hasResult(task) && !fs.existsSync(this.receiptPath(task));
  }

  /** The receipt of a result that was made by this recipe and is still as it was written. */
  async findCurrent(task: Task, recipe: string): Promise<Receipt | undefined> {
    if (!this.hasResult(task)) return undefined;
    const receipt = this.readReceipt(task);
    return receipt?.recipe === recipe && receipt.result === (await hashFile(this.pathOf(task)))
      ? receipt
      : undefined;
  }

  /** Moves a finished file into place. The receipt goes first: alone it matches nothing, so a kill between is safe. */
  async keep(task: Task, finished: string, facts: Omit<Receipt, "version" | "result">): Promise<void> {
    const receipt: Receipt = { version: FORMAT_VERSION, ...facts, result: await hashFile(finished) };
    fs.writeFileSync(`${finished}.receipt`, JSON.stringify(receipt));
    fs.renameSync(`${finished}.receipt`, this.receiptPath(task));
    fs.mkdirSync(dirname(this.pathOf(task)), { recursive: true });
    fs.renameSync(finished, this.pathOf(task));
  }

  close(): void {
    fs.rmSync(this.scratch, { recursive: true, force: true, maxRetries: 3 });
  }

  private readReceipt(task: Task): Receipt | undefined {
    let receipt: Receipt | null;
    try {
      receipt = JSON.parse(fs.readFileSync(this.receiptPath(task), "utf8"));
    } catch {
      // Missing or damaged: the result is made again.
      return undefined;
    }
    if (receipt && receipt.version > FORMAT_VERSION) {
      throw new InputError("was written by a newer batch-run; upgrade, or give --force", {
        source: this.pathOf(task),
      });
    }
    return receipt ?? undefined;
  }

  private receiptPath(task: Task): string {
    return join(this.books, `${createHash("sha256").update(task.result).digest("hex")}.json`);
  }
}
