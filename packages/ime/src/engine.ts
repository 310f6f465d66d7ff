import { loadDictionary, PartId, toHiragana } from "@karakuri/ime-dictionary";
import { Evidence } from "./evidence/evidence.ts";
import { fromText } from "./reverse/from-text.ts";
import { type Beam, CHEAPEST_ONLY, LINE_START, type Path, type Scorer } from "./search/beam.ts";
import { Decoder, makeClause } from "./search/decoder.ts";
import { fromReading } from "./search/from-reading.ts";
import { grammarCost } from "./search/grammar.ts";
import { Lattice } from "./search/lattice.ts";
import { Vocabulary } from "./search/vocabulary.ts";
import { contextCost, type Model } from "./user/model.ts";
import type { Word } from "./word.ts";

const BEAM = { width: 6, slack: 4000 };

/** The parts that conversion and training share, wired together. */
export class Engine {
  readonly dictionary = loadDictionary();
  readonly vocabulary = new Vocabulary(this.dictionary);
  readonly lattice = new Lattice(this.dictionary);
  readonly evidence = new Evidence();
  readonly decoder: Decoder;
  private reverseDecoder?: Decoder;

  /** The model's context weights are read as they stand at each search, so a trainer may go on changing them. */
  constructor(model?: Model) {
    const { evidence, vocabulary, lattice } = this;
    const score: Scorer = (word, before) =>
      evidence.cost(word, before) +
      grammarCost(word, before) +
      (model ? contextCost(model, word, before) : 0);
    this.decoder = new Decoder(lattice, fromReading(lattice, vocabulary), { ...BEAM, score });
    for (const word of model?.words ?? []) vocabulary.add(word);
    for (const [feature, weight] of model?.wordWeights ?? []) this.reprice(feature, weight);
  }

  /** Applies the weight of a `wordFeature`. */
  reprice(feature: string, weight: number): void {
    const [reading, text] = feature.split("\t");
    this.vocabulary.reprice(reading, text, Math.round(weight));
  }

  /** The best paths through a short reading that is a whole sentence, best first. */
  paths(reading: string, changes?: Partial<Beam>): Path[] {
    return this.decoder.search(makeClause(reading), LINE_START, PartId.edge, changes);
  }

  /** The words of ordinary text, each with its reading. */
  parse(text: string): Word[] {
    const { lattice, vocabulary, evidence } = this;
    this.reverseDecoder ??= new Decoder(
      lattice,
      fromText(lattice, vocabulary, evidence.usage),
      CHEAPEST_ONLY,
    );
    return this.reverseDecoder.decode(text).map((word) => ({ ...word, reading: toHiragana(word.reading) }));
  }
}
