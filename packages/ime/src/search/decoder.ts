import { PartId } from "@karakuri/ime-dictionary";
import { literalWord, type Word } from "../word.ts";
import { type Beam, LINE_START, type Path, pathOf, searchBeam, wordsOf } from "./beam.ts";
import { bestSentence } from "./grammar.ts";
import type { Lattice } from "./lattice.ts";
import type { Clause } from "./nodes.ts";

/** What a decoder reads: kana or ordinary text. */
export interface Direction {
  /** Adds the nodes that start at one position of a clause. */
  addNodes(clause: Clause, start: number): void;
  /** The part of the input that a word covers. */
  covered(word: Word): string;
}

/** A clause is searched a window at a time, so that time is linear and memory bounded. */
const WINDOW_CHARACTERS = 256;
/** Words this near the end of a window were chosen without their right context, and are searched again. */
const OVERLAP_CHARACTERS = 48;

/** Sentence ends and gaps wider than a space. What follows one starts afresh. */
const SEPARATOR = /[。．！？!?]+|\s{2,}|[^\S 　]|^\s|\s$/gu;
const FULL_STOP = /[。．！？!?]/;

/** What lies round a line that is decoded, and where its words must end. */
export interface Surroundings {
  /** Ascending offsets that no word may cross. */
  breaks?: readonly number[];
  /** The text that the line goes on from. */
  before?: Path;
  /** The left id of the word that will follow it. */
  nextId?: number;
}

const SPLIT_COST = 3000;

const isSpace = (character: string | undefined): boolean => character === " " || character === "　";
const isLowSurrogate = (code: number): boolean => code >= 0xdc00 && code <= 0xdfff;

/** `breaks` are ascending offsets that no word may cross. */
export function makeClause(text: string, breaks: readonly number[] = []): Clause {
  return {
    text,
    limit: (start) => breaks.find((offset) => offset > start && offset < text.length) ?? text.length,
    resume: (end) => (isSpace(text[end]) ? end + 1 : end),
  };
}

/** Finds the best words for a line of any length. */
export class Decoder {
  constructor(
    private readonly lattice: Lattice,
    private readonly direction: Direction,
    private readonly beam: Beam,
  ) {}

  /** The words cover the whole line: spaces and sentence ends are words too. */
  decode(
    line: string,
    { breaks = [], before = LINE_START, nextId = PartId.edge }: Surroundings = {},
  ): Word[] {
    const words: Word[] = [];
    let start = 0;
    for (const { 0: separator, index } of line.matchAll(SEPARATOR)) {
      this.decodeClause(line, start, index, { breaks, before, nextId: PartId.edge }, words);
      for (const character of separator) words.push(literalWord(character, PartId.edge, 0));
      start = index + separator.length;
      before = LINE_START;
    }
    this.decodeClause(line, start, line.length, { breaks, before, nextId }, words);
    return words;
  }

  /** The paths through one short clause, best first, between a path and the left id of the next word. */
  search(clause: Clause, before: Path, nextId: number, changes: Partial<Beam> = {}): Path[] {
    this.lattice.build(clause.text.length, nextId, (start) => this.direction.addNodes(clause, start));
    const { score, width, slack, listsAll, admits } = { ...this.beam, ...changes };
    // In one shape, whatever was changed, as with words.
    return searchBeam(this.lattice, before, { score, width, slack, listsAll, admits });
  }

  /** Steers the search from splitting a stretch that the user has marked as one segment. */
  private keepingWhole(breaks: number[]): Partial<Beam> {
    if (breaks.length === 0) return {};
    const { score, slack } = this.beam;
    const splits = ({ end, word }: Path, next: Word): boolean =>
      end > 0 &&
      end < breaks[breaks.length - 1] &&
      !breaks.includes(end) &&
      this.lattice.dictionary.splitsSegment(word.rightId, next.leftId);
    return {
      slack: slack + SPLIT_COST,
      score: (word, before) => score(word, before) + (splits(before, word) ? SPLIT_COST : 0),
    };
  }

  private decodeClause(
    line: string,
    from: number,
    to: number,
    { breaks, before, nextId }: Required<Surroundings>,
    words: Word[],
  ): void {
    for (let at = from; at < to; ) {
      if (isSpace(line[at])) {
        words.push(literalWord(line[at++], PartId.edge, 0));
        continue;
      }
      let end = Math.min(to, at + WINDOW_CHARACTERS);
      if (end < to && isLowSurrogate(line.charCodeAt(end))) end++;
      const settled = end === to ? to : end - OVERLAP_CHARACTERS;
      const origin = at;
      const offsets = breaks.map((offset) => offset - origin);
      const clause = makeClause(line.slice(at, end), offsets);
      const paths = this.search(clause, before, nextId, this.keepingWhole(offsets));
      const kept: Word[] = [];
      for (const word of wordsOf(FULL_STOP.test(line[end]) ? bestSentence(paths) : paths[0], before)) {
        if (at >= settled) break;
        if (isSpace(line[at])) words.push(literalWord(line[at++], PartId.edge, 0));
        words.push(word);
        kept.push(word);
        at += this.direction.covered(word).length;
      }
      if (at < to) before = pathOf(kept);
    }
  }
}
