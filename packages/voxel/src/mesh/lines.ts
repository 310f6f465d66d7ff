import { type Input, InputError, quote } from "@karakuri/core";
import type { GrowingList } from "@karakuri/runtime";
import { MAX_COORDINATE } from "./mesh.ts";

/** Takes a text format a line at a time. */
export interface LineReader<Result> {
  add(text: string, line: number): void;
  finish(): Result;
}

export async function readLines<Result>(
  input: Input,
  reader: LineReader<Result>,
  onProgress?: (share: number) => void,
  encoding?: string,
): Promise<Result> {
  let characters = 0;
  for await (const batch of input.lineBatches(undefined, encoding)) {
    for (const { text, number } of batch) {
      reader.add(text, number);
      characters += text.length + 1;
    }
    onProgress?.(characters / (input.size ?? Infinity));
  }
  return reader.finish();
}

/** Adds the three numbers that follow a keyword. Some exporters write them with their locale's decimal comma. */
export function pushPoint(list: GrowingList<Float64Array>, words: string[], line: number): void {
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
