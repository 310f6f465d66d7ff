import { isFunctional, kindOf, systemUsage } from "@karakuri/ime-dictionary";
import type { Path } from "../search/beam.ts";
import { NO_ENTRY, type Word } from "../word.ts";
import { FEATURE_NAMES, Feature, type Features } from "./features.ts";
import { addJointFeatures } from "./joint-features.ts";
import { MeaningFeatures } from "./meaning-features.ts";
import { WEIGHTS } from "./weights.ts";
import { addWordFeatures, isNumeral } from "./word-features.ts";

/** How far back a word looks for its topic. */
const MAX_EARLIER_TERMS = 6;
const MAX_EARLIER_WORDS = 24;

/** What the written phrases and collocations are worth. These are set, since fitting text has few of them. */
const PHRASE_COST = -2500;
/** By how many terms lie between the two. */
const PARTNER_COSTS = [-2200, -1300, -1100, -700];

const WEIGHT_LIST = Float64Array.from(FEATURE_NAMES, (name) => WEIGHTS[name]);

class WeightedSum implements Features {
  total = 0;

  add(feature: number, amount = 1): void {
    this.total += WEIGHT_LIST[feature] * amount;
  }

  take(): number {
    const { total } = this;
    this.total = 0;
    return total;
  }
}

/** Prices a word in its context, by a linear model over what the usage data says. */
export class Evidence {
  readonly usage = systemUsage();
  private readonly meaning = new MeaningFeatures(this.usage);
  private readonly sum = new WeightedSum();
  private readonly earlier = new Int32Array(MAX_EARLIER_TERMS);
  private earlierCount = 0;
  /** The path whose terms are in `earlier`. A search tries many words after each. */
  private earlierPath?: Path;

  cost(word: Word, before: Path): number {
    const { sum } = this;
    if (word.ownCost === undefined) {
      addWordFeatures(sum, word, this.usage);
      word.ownCost = Math.round(sum.take());
    }
    this.addContextFeatures(sum, word, before);
    return word.ownCost + sum.take() + this.writtenCost(word, before);
  }

  /** The part of `cost` that has no fitted weights. */
  writtenCost(word: Word, before: Path): number {
    const { usage, earlier } = this;
    const cost = PHRASE_COST * usage.phrases.countEnds(before.tail, word.text);
    const terms = this.termsOf(word);
    const count = terms.length > 0 ? Math.min(PARTNER_COSTS.length, this.collectEarlierTerms(before)) : 0;
    for (let i = 0; i < count; i++)
      if (usage.arePartners(earlier[i], terms[0])) return cost + PARTNER_COSTS[i];
    return cost;
  }

  /** The features that `cost` weighs. */
  addFeatures(features: Features, word: Word, before: Path): void {
    addWordFeatures(features, word, this.usage);
    this.addContextFeatures(features, word, before);
  }

  private addContextFeatures(features: Features, word: Word, before: Path): void {
    const { usage, meaning, earlier } = this;
    if (isNumeral(word)) {
      features.add(Feature.number, Number(!isNumeral(before.word)));
      return;
    }
    features.add(Feature.loneNumeral, Number(isNumeral(before.word) && isFunctional(word.leftId)));
    features.add(
      Feature.nounAfterNoun,
      Number(kindOf(before.word.rightId) === "noun" && kindOf(word.leftId) === "noun"),
    );
    addJointFeatures(features, before.tail + word.text, before.tail.length, usage);
    const terms = this.termsOf(word);
    const count = terms.length > 0 ? this.collectEarlierTerms(before) : 0;
    if (count === 0) return;
    meaning.addCollocation(features, terms[0], earlier, count);
    for (const term of terms) meaning.addTopic(features, term, earlier, count);
  }

  private termsOf(word: Word): number[] {
    word.terms ??= word.entry === NO_ENTRY || isNumeral(word) ? [] : this.usage.termsOf(word.entry);
    return word.terms;
  }

  private collectEarlierTerms(before: Path): number {
    if (before === this.earlierPath) return this.earlierCount;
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
    this.earlierPath = before;
    this.earlierCount = count;
    return count;
  }
}
