/**
 * Averaged passive-aggressive learning (Crammer et al., 2006): when the converter would write an example
 * wrongly, or nearly, the weights of what the two paths differ in move just far enough to part them.
 */

import { type Model, textOf } from "@karakuri/ime";
import {
  contextFeatures,
  type Engine,
  type Path,
  stepsOf,
  wordFeature,
  wordsOf,
} from "@karakuri/ime/training";
import type { Example } from "./examples.ts";

/** How much cheaper than any other the wanted path should be. */
const MARGIN = 2500;
/** The most that one example moves a weight, so that a slip of the user's does little harm. */
const MAX_STEP = 150;
/** A word moves this much faster than its contexts, so that what is learned carries over to new sentences. */
const WORD_EMPHASIS = 4;
/** The step for words so dear that the search drops them before their context is weighed. */
const PRUNED_WORD_STEP = 500;
/** Smaller weights are not worth storing. */
const MIN_WEIGHT = 8;

/** How often each feature occurs. */
interface Counts {
  words: Map<string, number>;
  contexts: Map<string, number>;
}

function count(counts: Counts, path: Path, sign: number): Counts {
  const add = (map: Map<string, number>, key: string): void => {
    const sum = (map.get(key) ?? 0) + sign;
    if (sum === 0) map.delete(key);
    else map.set(key, sum);
  };
  for (const { word, before } of stepsOf(path)) {
    add(counts.words, wordFeature(word));
    contextFeatures(word, before as Path, (key) => add(counts.contexts, key));
  }
  return counts;
}

/** Weights, with what it takes to average them over all steps at the end. */
class Weights {
  private readonly delayed = new Map<string, number>();

  constructor(readonly current: Map<string, number>) {}

  dot(counts: Map<string, number>): number {
    let sum = 0;
    for (const [key, times] of counts) sum += times * (this.current.get(key) ?? 0);
    return sum;
  }

  move(counts: Map<string, number>, by: number, time: number): void {
    for (const [key, times] of counts) {
      this.current.set(key, (this.current.get(key) ?? 0) + by * times);
      this.delayed.set(key, (this.delayed.get(key) ?? 0) + by * times * time);
    }
  }

  averaged(time: number): Map<string, number> {
    const rows = [...this.current].map(([key, weight]): [string, number] => [
      key,
      Math.round(weight - (this.delayed.get(key) ?? 0) / time),
    ]);
    return new Map(rows.filter(([, weight]) => Math.abs(weight) >= MIN_WEIGHT));
  }
}

const squaredLength = (counts: Map<string, number>): number =>
  [...counts.values()].reduce((sum, times) => sum + times * times, 0);

export class Learner {
  private readonly words: Weights;
  private readonly contexts: Weights;
  private time = 0;

  /** `engine` must have been made with `model`, whose weights this changes. */
  constructor(
    private readonly engine: Engine,
    private readonly model: Model,
  ) {
    this.words = new Weights(model.wordWeights);
    this.contexts = new Weights(model.contextWeights);
  }

  learn({ reading, text, path }: Example): void {
    const time = this.time++;
    const paths = this.engine.paths(reading, { listsAll: true });
    const rival = paths.find((other) => textOf(wordsOf(other)) !== text);
    if (!rival) return;
    const counts = count({ words: new Map(), contexts: new Map() }, path, 1);
    const wantedCost = path.total + this.words.dot(counts.words) + this.contexts.dot(counts.contexts);
    const loss = wantedCost + MARGIN - rival.total;
    const wasPruned = rival === paths[0] && wantedCost < rival.total;
    if (loss <= 0 && !wasPruned) return;
    const { words, contexts } = count(counts, rival, -1);
    const step = Math.min(
      MAX_STEP,
      Math.max(0, loss) / (WORD_EMPHASIS * squaredLength(words) + squaredLength(contexts) || 1),
    );
    this.contexts.move(contexts, -step, time);
    this.words.move(words, -(wasPruned ? PRUNED_WORD_STEP : WORD_EMPHASIS * step), time);
    for (const feature of words.keys())
      this.engine.reprice(feature, this.words.current.get(feature) as number);
  }

  result(): Model {
    const time = Math.max(1, this.time);
    return {
      words: this.model.words,
      wordWeights: this.words.averaged(time),
      contextWeights: this.contexts.averaged(time),
    };
  }
}
