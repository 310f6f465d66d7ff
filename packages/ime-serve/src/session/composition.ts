import { Composer, normalizeReading, type RomajiTable, toFullWidth } from "@karakuri/ime";

/** The kana being typed, with a cursor. It remembers the keys behind them, for turning them back into Latin. */
export class Composition {
  /** Holds the text before the cursor. */
  private readonly composer: Composer;
  private after = "";
  /** For each UTF-16 unit of the settled text, the keys that made it. Those of きょ are `kyo` and none. */
  private readonly spellings: string[] = [];

  constructor(table: RomajiTable) {
    this.composer = new Composer(table);
  }

  get reading(): string {
    return normalizeReading(this.composer.reading + this.after);
  }

  /** What is on the screen before and after the cursor. */
  get shown(): [before: string, after: string] {
    return [this.composer.kana + toFullWidth(this.composer.pending), this.after];
  }

  /** The kana that are settled, if the user is typing at their end. */
  get prefix(): string {
    return this.after === "" ? this.composer.kana : "";
  }

  get isEmpty(): boolean {
    return this.composer.isEmpty && this.after === "";
  }

  get isWaiting(): boolean {
    return this.composer.pending !== "";
  }

  /** The keys that were typed for a stretch of the reading. */
  spelling(start: number, end: number): string {
    return this.spellings.slice(start, end).join("");
  }

  type(key: string): void {
    this.edit(this.composer.pending + key, () => this.composer.type(key));
  }

  insert(text: string): void {
    this.settle();
    const start = this.composer.kana.length;
    this.edit("", () => this.composer.insert(text));
    this.spellAsWritten(start);
  }

  /** Stops waiting for more keys: `n` becomes ん. */
  settle(): void {
    if (this.isWaiting) this.edit(this.composer.pending, () => this.composer.insert(""));
  }

  backspace(): void {
    const losesPart = !this.isWaiting && this.spellings[this.composer.kana.length - 1] === "";
    this.edit("", () => this.composer.backspace());
    // `kyo` does not spell what is left of きょ.
    if (losesPart) this.spellAsWritten(Math.max(0, this.composer.kana.length - 1));
  }

  delete(): void {
    const [next = ""] = this.after;
    this.after = this.after.slice(next.length);
    this.spellings.splice(this.composer.kana.length, next.length);
  }

  /** Moves the cursor by some characters, and stops at either end. */
  move(step: number): void {
    this.settle();
    const characters = [...(this.composer.kana + this.after)];
    const cursor = Math.max(0, [...this.composer.kana].length + step);
    this.composer.clear();
    this.composer.insert(characters.slice(0, cursor).join(""));
    this.after = characters.slice(cursor).join("");
  }

  /** Changes the text before the cursor, and credits what it gains to those of `keys` that no longer wait. */
  private edit(keys: string, change: () => void): void {
    const before = this.composer.kana.length;
    change();
    const { kana, pending } = this.composer;
    const spent = keys.slice(0, Math.max(0, keys.length - pending.length));
    const added = Array.from({ length: kana.length - before }, (_, i) => (i === 0 ? spent : ""));
    this.spellings.splice(Math.min(before, kana.length), Math.max(0, before - kana.length), ...added);
  }

  private spellAsWritten(start: number): void {
    const { kana } = this.composer;
    for (let i = start; i < kana.length; i++) this.spellings[i] = kana[i];
  }
}
