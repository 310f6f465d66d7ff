import { PartId, systemDictionary } from "@karakuri/ime-dictionary";
import { Evidence } from "./evidence/evidence.ts";
import { Reader } from "./reverse/reader.ts";
import { type Beam, LINE_START, type Path, type Scorer } from "./search/beam.ts";
import { Decoder, makeClause } from "./search/decoder.ts";
import { fromReading } from "./search/from-reading.ts";
import { grammarCost } from "./search/grammar.ts";
import { Lattice } from "./search/lattice.ts";
import { Vocabulary } from "./search/vocabulary.ts";
import { contextCost, type Model } from "./user/model.ts";

const BEAM = { width: 16, slack: 3400 };
const QUICK_BEAM = { width: 4, slack: 2000 };

/** The parts that conversion and training share, wired together. */
export class Engine {
  readonly dictionary = systemDictionary();
  readonly vocabulary = new Vocabulary(this.dictionary);
  readonly lattice = new Lattice(this.dictionary);
  readonly evidence = new Evidence();
  readonly decoder: Decoder;
  /** For suggestions, which are made anew at every key. */
  readonly quickDecoder: Decoder;
  readonly score: Scorer;
  readonly reader = new Reader(this.lattice, this.vocabulary, this.evidence.usage);

  /** The model's context weights are read as they stand at each search, so a trainer may go on changing them. */
  constructor(model?: Model) {
    const { evidence, vocabulary, lattice } = this;
    this.score = (word, before) =>
      evidence.cost(word, before) +
      grammarCost(word, before) +
      (model ? contextCost(model, word, before) : 0);
    const direction = fromReading(lattice, vocabulary);
    this.decoder = new Decoder(lattice, direction, { ...BEAM, score: this.score });
    this.quickDecoder = new Decoder(lattice, direction, { ...QUICK_BEAM, score: this.score });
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
}
