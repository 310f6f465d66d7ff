import { InputError, quote } from "@karakuri/core";
import type { Shape } from "../shape.ts";

/** Takes a text format a line at a time, since a mesh's text can be many times larger than its numbers. */
export interface LineReader {
  add(text: string, line: number): void;
  finish(): Shape;
}

/** A growing list of numbers. */
export class NumberList {
  length = 0;
  private items = new Float64Array(1024);

  push(value: number): void {
    if (this.length === this.items.length) {
      const larger = new Float64Array(this.length * 2);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = value;
  }

  view(): Float64Array {
    return this.items.subarray(0, this.length);
  }
}

/** The largest that a binary STL can hold. Products of such numbers stay finite. */
export const MAX_COORDINATE = 3.5e38;

/** Adds the three numbers that follow a keyword. Some exporters write them with their locale's decimal comma. */
export function pushPoint(list: NumberList, words: string[], line: number): void {
  for (let i = 1; i <= 3; i++) {
    const word = words[i];
    const value = word === undefined ? Number.NaN : Number(word.includes(",") ? withPoint(word) : word);
    if (!(Math.abs(value) <= MAX_COORDINATE)) {
      const found = word === undefined ? "missing" : quote(word);
      throw new InputError(`the vertex's ${"xyz"[i - 1]} is ${found}; expected a number`, { line });
    }
    list.push(value);
  }
}

function withPoint(word: string): string {
  return word.replace(/,(?=\d)/, ".");
}
