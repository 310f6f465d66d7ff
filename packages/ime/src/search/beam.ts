import { type Dictionary, PartId } from "@karakuri/ime-dictionary";
import { isGap, literalWord, type Word } from "../word.ts";
import { type Lattice, UNREACHABLE } from "./lattice.ts";

/** A sequence of words, held by its last. */
export interface Path {
  word: Word;
  before: Path | undefined;
  /** The last few characters of the text. Paths that agree in this and in their last id are one to the search. */
  tail: string;
  /** The length of the whole text. */
  length: number;
  /** The lattice position that it has reached. */
  end: number;
  /** The cost so far plus the least that the lattice allows for the rest. */
  total: number;
  cost: number;
  /** What each left id costs next, where the last word's own part of speech is in doubt. */
  connections: Uint16Array | undefined;
}

/** What a word costs after a path, beyond its dictionary cost and its connection. It may be negative. */
export type Scorer = (word: Word, before: Path) => number;

export interface Beam {
  score: Scorer;
  /** The most paths that go on from one position. */
  width: number;
  /** How far a path may fall behind the best before it is dropped. */
  slack: number;
  /** Tells paths apart by their whole text, as a list of the n best must. */
  listsAll?: boolean;
  /** Words that this refuses are left out. */
  admits?: (word: Word, before: Path) => boolean;
}

/** Plain Viterbi: the dictionary's cheapest path. */
export const CHEAPEST_ONLY: Beam = { score: () => 0, width: 1, slack: 0 };

const TAIL_CHARACTERS = 8;

export const LINE_START: Path = {
  word: literalWord("", PartId.edge, 0),
  before: undefined,
  tail: "",
  length: 0,
  end: 0,
  total: 0,
  cost: 0,
  connections: undefined,
};

export function extend(before: Path, word: Word, end = 0, cost = 0, total = 0, listsAll = false): Path {
  const tail = (before.tail + word.text).slice(listsAll ? 0 : -TAIL_CHARACTERS);
  return {
    word,
    before,
    tail,
    length: before.length + word.text.length,
    end,
    total,
    cost,
    connections: undefined,
  };
}

/** What each left id costs after a path. */
export function costsAfter(dictionary: Dictionary, path: Path): Uint16Array {
  return path.connections ?? dictionary.costsAfter(path.word.rightId);
}

/** The path of words that come before a search. What follows a gap starts afresh. */
export function pathOf(words: readonly Word[], start: Path = LINE_START): Path {
  return words.reduce((path, word) => (isGap(word) ? LINE_START : extend(path, word)), start);
}

/** The steps of `path` that come after `start`, in order. */
export function stepsOf(path: Path, start: Path = LINE_START): Path[] {
  const steps: Path[] = [];
  for (let step: Path | undefined = path; step && step !== start; step = step.before) steps.push(step);
  return steps.reverse();
}

export function wordsOf(path: Path, start: Path = LINE_START): Word[] {
  return stepsOf(path, start).map(({ word }) => word);
}

/** Inserts a path among others that end where it does, which are kept best first. */
function offer(paths: Path[], path: Path, width: number): void {
  const twin = paths.findIndex(
    (other) => other.word.rightId === path.word.rightId && other.tail === path.tail,
  );
  if (twin >= 0 && paths[twin].total <= path.total) return;
  let at = twin >= 0 ? twin : paths.length;
  for (; at > 0 && paths[at - 1].total > path.total; at--) paths[at] = paths[at - 1];
  paths[at] = path;
  if (paths.length > width) paths.pop();
}

/**
 * Re-ranks the near-best paths of a lattice, left to right. The lattice knows the exact best under the
 * dictionary's costs, so only paths within `slack` of it are ever built, and `score` can afford to look as
 * far back as it likes. Unlike an n-best list, this loses nothing as lines get longer.
 *
 * Returns complete paths, best first; none only if the lattice has no path that `admits` allows.
 */
export function searchBeam(lattice: Lattice, start: Path, beam: Beam): Path[] {
  const arrivals: Path[][] = Array.from({ length: lattice.length + 1 }, () => []);
  let farthest = advance(lattice, 0, start, cheapestStart(lattice, start) + beam.slack, beam, arrivals);
  for (let position = 1; position < lattice.length; position++) {
    if (arrivals[position].length === 0) continue;
    let bound = UNREACHABLE;
    for (let ahead = position; ahead <= farthest; ahead++) {
      if (arrivals[ahead].length > 0) bound = Math.min(bound, arrivals[ahead][0].total + beam.slack);
    }
    for (const path of arrivals[position]) {
      if (path.total > bound) break;
      farthest = Math.max(farthest, advance(lattice, position, path, bound, beam, arrivals));
    }
  }
  return arrivals[lattice.length];
}

function cheapestStart(lattice: Lattice, start: Path): number {
  const connection = costsAfter(lattice.dictionary, start);
  let best = UNREACHABLE;
  for (let node = 0; node < lattice.firstNode[1]; node++) {
    best = Math.min(best, start.cost + connection[lattice.leftIds[node]] + lattice.remaining[node]);
  }
  return best;
}

/** Extends a path by each node that keeps it within `bound`. Returns the farthest position reached. */
function advance(
  lattice: Lattice,
  position: number,
  path: Path,
  bound: number,
  { score, width, admits, listsAll }: Beam,
  arrivals: Path[][],
): number {
  const { leftIds, remaining, costs, ends } = lattice;
  const connection = costsAfter(lattice.dictionary, path);
  let farthest = position;
  for (let node = lattice.firstNode[position], last = lattice.firstNode[position + 1]; node < last; node++) {
    const reached = path.cost + connection[leftIds[node]];
    if (reached + remaining[node] > bound) continue;
    const word = lattice.word(node);
    if (admits && !admits(word, path)) continue;
    // `| 0` keeps costs small integers, which a path holds unboxed.
    const scored = (reached + Math.round(score(word, path))) | 0;
    const longer = extend(path, word, ends[node], scored + costs[node], scored + remaining[node], listsAll);
    offer(arrivals[ends[node]], longer, width);
    farthest = Math.max(farthest, ends[node]);
  }
  return farthest;
}
