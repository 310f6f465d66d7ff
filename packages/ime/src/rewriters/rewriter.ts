import type { Dictionary } from "@karakuri/ime-dictionary";

/** One way to write a reading. */
export interface Candidate {
  text: string;
  /** What it is, where the text alone may not say. */
  description?: string;
}

/** A segment, or the stem of one without its particles. */
interface Phrase {
  reading: string;
  /** Its best conversion. */
  text: string;
  /** Whether it holds a number, as in 三人, and not just a numeral within a word, as in 三河. */
  isCounted: boolean;
  now: Date;
  dictionary: Dictionary;
}

/** Adds candidates that no dictionary could list. It never changes the best one. */
export interface Rewriter {
  /** How many of its candidates belong on the first page. The rest follow the dictionary's words. */
  leading: number;
  rewrite(phrase: Phrase): Candidate[];
  /** Whether an input that the lattice would cut up should be one segment, so that `rewrite` sees all of it. */
  claims?(reading: string): boolean;
}
