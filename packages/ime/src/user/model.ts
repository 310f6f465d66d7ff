import { InputError } from "@karakuri/core";
import { type Entry, isFunctional, isPartId } from "@karakuri/ime-dictionary";
import type { Path } from "../search/beam.ts";
import type { Word } from "../word.ts";

const MODEL_VERSION = 1;
const HEADER = /^\s*ime-model (\d{1,9})\s/;

/** What was learned from a user's text. Weights are in dictionary cost, so a negative one favours its feature. */
export interface Model {
  /** Words that the dictionary lacks. */
  words: Entry[];
  /** By `reading TAB text`. These price the lattice's nodes. */
  wordWeights: Map<string, number>;
  /** By the keys that `contextFeatures` gives. These re-rank its paths. */
  contextWeights: Map<string, number>;
}

const MAX_WEIGHT = 1_000_000;
const LONGEST_GRAM = 3;
const CONTENT_WORDS_BACK = 2;
const MAX_WORDS_BACK = 8;

export function wordFeature({ reading, text }: Word): string {
  return `${reading}\t${text}`;
}

/** Calls `visit` with the character n-grams that a word completes, and the content words that it follows. */
export function contextFeatures(word: Word, before: Path, visit: (key: string) => void): void {
  const lead = (before.tail || "\n").slice(1 - LONGEST_GRAM);
  const text = lead + word.text;
  for (let end = lead.length + 1; end <= text.length; end++) {
    for (let length = 1; length <= Math.min(LONGEST_GRAM, end); length++)
      visit(text.slice(end - length, end));
  }
  visit(`${before.word.rightId}\t>${word.text}`);
  if (isFunctional(word.leftId)) return;
  let [found, steps] = [0, 0];
  for (
    let path = before;
    path.before && found < CONTENT_WORDS_BACK && steps++ < MAX_WORDS_BACK;
    path = path.before
  ) {
    if (isFunctional(path.word.leftId)) continue;
    visit(`${path.word.text}\t${word.text}`);
    found++;
  }
}

export function contextCost({ contextWeights }: Model, word: Word, before: Path): number {
  let cost = 0;
  contextFeatures(word, before, (key) => {
    cost += contextWeights.get(key) ?? 0;
  });
  return cost;
}

/** A model as a line that names its format, then a line of JSON. */
export function writeModel({ words, wordWeights, contextWeights }: Model): string {
  const rows = words.map(({ reading, text, leftId, rightId, cost }) => [
    reading,
    text,
    leftId,
    rightId,
    cost,
  ]);
  const file = {
    words: rows,
    wordWeights: [...wordWeights],
    contextWeights: [...contextWeights],
  };
  return `ime-model ${MODEL_VERSION}\n${JSON.stringify(file)}\n`;
}

const isText = (value: unknown): boolean => typeof value === "string" && value !== "";
const isWeight = (value: unknown): boolean => typeof value === "number" && Math.abs(value) <= MAX_WEIGHT;
const isWordId = (value: unknown): boolean => typeof value === "number" && value > 0 && isPartId(value);

function checkedRows<Row>(
  file: Record<string, unknown>,
  name: string,
  checks: ((value: unknown) => boolean)[],
): Row[] {
  const rows = file[name];
  const isRow = (row: unknown): boolean => Array.isArray(row) && checks.every((check, i) => check(row[i]));
  if (Array.isArray(rows) && rows.every(isRow)) return rows;
  throw new InputError("the model is damaged or cut short; expected a file as ime-train wrote it");
}

function parseObject(source: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(source));
  } catch {
    return {};
  }
}

export function readModel(source: string): Model {
  const header = HEADER.exec(source);
  if (!header) throw new InputError("not a model; expected a file that ime-train wrote");
  if (Number(header[1]) !== MODEL_VERSION) {
    throw new InputError(
      `the model's format is version ${header[1]}; expected ${MODEL_VERSION} (run ime-train again)`,
    );
  }
  const file = parseObject(source.slice(header[0].length));
  type WordRow = [string, string, number, number, number];
  const words = checkedRows<WordRow>(file, "words", [isText, isText, isWordId, isWordId, isWeight]);
  return {
    words: words.map(([reading, text, leftId, rightId, cost]) => ({ reading, text, leftId, rightId, cost })),
    wordWeights: new Map(checkedRows<[string, number]>(file, "wordWeights", [isText, isWeight])),
    contextWeights: new Map(checkedRows<[string, number]>(file, "contextWeights", [isText, isWeight])),
  };
}
