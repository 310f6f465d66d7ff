import { counted, InputError } from "@karakuri/core";
import type { Model } from "@karakuri/ime";
import { Engine } from "@karakuri/ime/training";
import { finishInTurns, type Steps, stage } from "@karakuri/runtime";
import { type Example, ExampleFinder } from "./examples.ts";
import { Learner } from "./learner.ts";
import { samplesOf } from "./samples.ts";

export { InputError } from "@karakuri/core";
export { type Model, writeModel } from "@karakuri/ime";

export interface TrainOptions {
  /** Stops the training, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called now and then with the share of the work that is done. */
  onProgress?: (fraction: number) => void;
}

export interface Training {
  model: Model;
  /** The phrases that were learned from. */
  phrases: number;
  /** The indexes of lines whose reading does not fit their text, and which were left out. */
  misfits: number[];
}

const MAX_TRAINING_CHARACTERS = 3_000_000;

/** A small text is gone over more often, so that a single example is enough to be learned. */
const PASSES = { fewest: 2, most: 12, visits: 6000 };
const FINDING_SHARE = 0.35;
/** A stride that shares no factor with any count below the limit, and so visits each example once. */
const SHUFFLING_PRIME = 15_485_863;

function* repeat(count: number, job: (index: number) => void): Steps<void> {
  for (let index = 0; index < count; index++) {
    job(index);
    yield index / count;
  }
}

/**
 * Learns how its author writes from lines of plain Japanese or of `reading TAB text`. The same lines give the
 * same model. Save it with `writeModel`, for `ime-convert --model`.
 */
export async function train(
  lines: readonly string[],
  { signal, onProgress }: TrainOptions = {},
): Promise<Training> {
  const samples = lines.map(samplesOf);
  const characters = samples.flat().reduce((sum, { text }) => sum + text.length, 0);
  if (characters > MAX_TRAINING_CHARACTERS) {
    throw new InputError(
      `${counted(characters, "character")} of Japanese; expected at most ${counted(MAX_TRAINING_CHARACTERS, "character")}`,
    );
  }
  const report = (share: number): void => {
    signal?.throwIfAborted();
    onProgress?.(share);
  };
  report(0);
  const model: Model = { words: [], wordWeights: new Map(), contextWeights: new Map() };
  const engine = new Engine(model);
  const finder = new ExampleFinder(engine, model);
  const examples: Example[] = [];
  const misfits = new Set<number>();
  const findExamples = (line: number): void => {
    for (const sample of samples[line]) {
      const found = finder.examplesOf(sample);
      if (found.length === 0 && sample.reading !== undefined) misfits.add(line);
      for (const example of found) examples.push(example);
    }
  };
  await finishInTurns(stage(0, FINDING_SHARE, repeat(lines.length, findExamples)), report);
  if (examples.length === 0) {
    throw new InputError(
      "nothing to learn from; expected Japanese text, or lines of a reading, a tab and its text",
    );
  }

  const learner = new Learner(engine, model);
  const passes = Math.max(PASSES.fewest, Math.min(PASSES.most, Math.round(PASSES.visits / examples.length)));
  const learn = (visit: number): void => learner.learn(examples[(visit * SHUFFLING_PRIME) % examples.length]);
  await finishInTurns(stage(FINDING_SHARE, 1, repeat(passes * examples.length, learn)), report);
  report(1);
  return { model: learner.result(), phrases: examples.length, misfits: [...misfits] };
}
