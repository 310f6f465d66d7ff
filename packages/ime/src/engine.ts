import { PartId, systemDictionary } from "@karakuri/ime-dictionary";
import { Evidence } from "./evidence/evidence.ts";
import { normalizeKana } from "./normalize.ts";
import { Reader } from "./reverse/reader.ts";
import { type Beam, LINE_START, type Path, pathOf, type Scorer } from "./search/beam.ts";
import { Decoder, makeClause } from "./search/decoder.ts";
import { fromReading } from "./search/from-reading.ts";
import { grammarCost } from "./search/grammar.ts";
import { Lattice } from "./search/lattice.ts";
import { Vocabulary } from "./search/vocabulary.ts";
import { contextCost, type Model } from "./user/model.ts";

const BEAM = { width: 16, slack: 3400 };
/** Earlier text says next to nothing of a word. */
const CONTEXT_CHARACTERS = 40;

/** The parts that conversion and training share, wired together. */
export class Engine {
  readonly dictionary = systemDictionary();
  readonly vocabulary = new Vocabulary(this.dictionary);
  readonly lattice = new Lattice(this.dictionary);
  readonly evidence = new Evidence();
  readonly decoder: Decoder;
  readonly score: Scorer;
  readonly reader = new Reader(this.lattice, this.vocabulary, this.evidence.usage);
  /** An input method asks with one context at every key. */
  private lastContext = { text: "", path: LINE_START };

  /** The model's context weights are read as they stand at each search, so a trainer may go on changing them. */
  constructor(model?: Model) {
    const { evidence, vocabulary, lattice } = this;
    this.score = (word, before) =>
      evidence.cost(word, before) +
      grammarCost(word, before) +
      (model ? contextCost(model, word, before) : 0);
    this.decoder = new Decoder(lattice, fromReading(lattice, vocabulary), { ...BEAM, score: this.score });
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

  /** Where a search starts that goes on from some ordinary text. */
  pathAfter(context: string): Path {
    const text = context.slice(-CONTEXT_CHARACTERS);
    if (text !== this.lastContext.text) {
      // As if a noun came next, or a closing の or が would be taken for the particle that ends a sentence.
      const words = this.reader.parse(normalizeKana(text), PartId.noun);
      this.lastContext = { text, path: pathOf(words) };
    }
    return this.lastContext.path;
  }
}
