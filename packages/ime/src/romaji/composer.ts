import { normalizeReading } from "../normalize.ts";
import type { RomajiTable } from "./table.ts";

/** Turns keys into kana as they are typed. */
export class Composer {
  /** The text that is settled. */
  kana = "";
  /** The keys that wait for more, such as `ky`. */
  pending = "";
  /** A capital starts Latin input, which lasts until the composer is empty again. */
  private latin = false;

  constructor(private readonly table: RomajiTable) {}

  get isEmpty(): boolean {
    return this.kana === "" && this.pending === "";
  }

  /** What conversion should be given: the kana, with the waiting keys settled. */
  get reading(): string {
    return normalizeReading(this.kana + this.table.flush(this.pending));
  }

  type(keys: string): void {
    for (const key of keys) {
      this.latin ||= /[A-Z]/.test(key);
      if (this.latin) {
        this.insert(key);
      } else {
        const { output, pending } = this.table.press(this.pending, key);
        this.kana += output;
        this.pending = pending;
      }
    }
  }

  /** Adds text as it is, without the table. */
  insert(text: string): void {
    this.kana = normalizeReading(this.reading + text);
    this.pending = "";
  }

  /** Removes the last waiting key or, if none waits, the last character. */
  backspace(): void {
    if (this.pending !== "") this.pending = withoutLast(this.pending);
    else this.kana = withoutLast(this.kana);
    if (this.isEmpty) this.latin = false;
  }

  clear(): void {
    this.kana = "";
    this.pending = "";
    this.latin = false;
  }
}

function withoutLast(text: string): string {
  return [...text].slice(0, -1).join("");
}
