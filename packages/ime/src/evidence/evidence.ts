import { loadUsage } from "@karakuri/ime-dictionary";
import type { Path } from "../search/beam.ts";
import { NO_ENTRY, type Word } from "../word.ts";
import { emptyFeatures, FEATURE_NAMES, Feature, type FeatureVector } from "./features.ts";
import { addJointFeatures } from "./joint-features.ts";
import { MeaningFeatures } from "./meaning-features.ts";
import { WEIGHTS } from "./weights.ts";
import { addWordFeatures, isNumeral } from "./word-features.ts";

/** How far back a word looks for its topic. */
const MAX_EARLIER_TERMS = 6;
const MAX_EARLIER_WORDS = 24;

/** Prices a word in its context, by a linear model over what the usage data says. */
export class Evidence {
  readonly usage = loadUsage();
  private readonly meaning = new MeaningFeatures(this.usage);
  private readonly weights = Float64Array.from(FEATURE_NAMES, (name) => WEIGHTS[name]);
  private readonly scratch = emptyFeatures();
  private readonly earlier = new Int32Array(MAX_EARLIER_TERMS);

  cost(word: Word, before: Path): number {
    const { scratch, weights } = this;
    this.addFeatures(scratch, word, before);
    let cost = 0;
    for (let i = 0; i < scratch.length; i++) {
      cost += weights[i] * scratch[i];
      scratch[i] = 0;
    }
    return cost;
  }

  addFeatures(features: FeatureVector, word: Word, before: Path): void {
    if (isNumeral(word)) {
      features[Feature.number] += Number(!isNumeral(before.word));
      return;
    }
    addWordFeatures(features, word, this.usage);
    addJointFeatures(features, before.tail, word.text, this.usage);
    const terms = this.termsOf(word);
    const count = terms.length > 0 ? this.collectEarlierTerms(before) : 0;
    if (count === 0) return;
    this.meaning.addCollocation(features, terms[0], this.earlier, count);
    for (const term of terms) this.meaning.addTopic(features, term, this.earlier, count);
  }

  private termsOf(word: Word): number[] {
    word.terms ??= word.entry === NO_ENTRY || isNumeral(word) ? [] : this.usage.termsOf(word.entry);
    return word.terms;
  }

  private collectEarlierTerms(before: Path): number {
    let count = 0;
    let path: Path | undefined = before;
    for (
      let words = 0;
      path && words < MAX_EARLIER_WORDS && count < MAX_EARLIER_TERMS;
      words++, path = path.before
    ) {
      const terms = this.termsOf(path.word);
      for (let i = terms.length - 1; i >= 0 && count < MAX_EARLIER_TERMS; i--)
        this.earlier[count++] = terms[i];
    }
    return count;
  }
}
