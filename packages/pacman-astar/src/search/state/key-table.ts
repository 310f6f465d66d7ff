import { withRoom } from "@karakuri/runtime";
import { mix } from "./bits.ts";

const FIRST_CAPACITY = 1024;
const EMPTY = 0;

/** A hash table of rows of integers, numbered in the order they came. A row is a key, then its values. */
export class KeyTable {
  /** The key that `intern` looks up and `load` fills. */
  readonly key: Int32Array;
  size = 0;
  private readonly rowWords: number;
  private rows: Int32Array;
  /** Row numbers plus one, by linear probing. At most half are in use. */
  private slots = new Int32Array(2 * FIRST_CAPACITY);

  constructor(keyWords: number, valueWords: number) {
    this.key = new Int32Array(keyWords);
    this.rowWords = keyWords + valueWords;
    this.rows = new Int32Array(FIRST_CAPACITY * this.rowWords);
  }

  get bytes(): number {
    return this.rows.byteLength + this.slots.byteLength;
  }

  /** The row that holds `key`, if there is one. */
  find(): number | undefined {
    const entry = this.slots[this.slotOfKey()];
    return entry === EMPTY ? undefined : entry - 1;
  }

  /** The row that holds `key`. It is added, with values of 0, if there is none. */
  intern(): number {
    const { key, rows, slots, rowWords } = this;
    const slot = this.slotOfKey();
    if (slots[slot] !== EMPTY) return slots[slot] - 1;
    const offset = this.size * rowWords;
    for (let i = 0; i < rowWords; i++) rows[offset + i] = i < key.length ? key[i] : 0;
    slots[slot] = ++this.size;
    if (2 * this.size === slots.length) this.grow();
    return this.size - 1;
  }

  load(row: number): void {
    const { key, rows } = this;
    for (let i = 0, offset = row * this.rowWords; i < key.length; i++) key[i] = rows[offset + i];
  }

  /** Reads one value of a row; fields count from 0. */
  get(row: number, field: number): number {
    return this.rows[row * this.rowWords + this.key.length + field];
  }

  set(row: number, field: number, value: number): void {
    this.rows[row * this.rowWords + this.key.length + field] = value;
  }

  /** Drops all but the given rows, which must ascend, and numbers those from 0. */
  retain(kept: Int32Array): void {
    const { rows, rowWords } = this;
    for (let i = 0; i < kept.length; i++)
      rows.copyWithin(i * rowWords, kept[i] * rowWords, (kept[i] + 1) * rowWords);
    this.size = kept.length;
    this.slots.fill(EMPTY);
    this.index();
  }

  /** The slot that names the row of `key`, or the empty one that would. */
  private slotOfKey(): number {
    const { key, rows, slots, rowWords } = this;
    const mask = slots.length - 1;
    let slot = this.hash(key, 0) & mask;
    for (; slots[slot] !== EMPTY; slot = (slot + 1) & mask) {
      const row = slots[slot] - 1;
      let i = key.length - 1;
      while (i >= 0 && rows[row * rowWords + i] === key[i]) i--;
      if (i < 0) break;
    }
    return slot;
  }

  private grow(): void {
    this.rows = withRoom(this.rows, 2 * this.rows.length);
    this.slots = new Int32Array(2 * this.slots.length);
    this.index();
  }

  private index(): void {
    const { rows, slots, rowWords } = this;
    const mask = slots.length - 1;
    for (let row = 0; row < this.size; row++) {
      let slot = this.hash(rows, row * rowWords) & mask;
      while (slots[slot] !== EMPTY) slot = (slot + 1) & mask;
      slots[slot] = row + 1;
    }
  }

  private hash(words: Int32Array, offset: number): number {
    let hash = 0;
    for (let i = offset, end = offset + this.key.length; i < end; i++) hash = mix(hash, words[i]);
    return mix(hash, 0);
  }
}
