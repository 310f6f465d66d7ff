import { PartId, ROOT } from "@karakuri/ime-dictionary";
import { CHEAPEST_ONLY, extend, LINE_START, type Path, searchBeam, stepsOf } from "../search/beam.ts";
import type { Lattice } from "../search/lattice.ts";
import { isReadingCode, unknownWord } from "../search/nodes.ts";
import type { Vocabulary } from "../search/vocabulary.ts";
import { literalWord } from "../word.ts";
import type { Slot } from "./ambiguity.ts";

/** One character on a way through the slots. */
interface Arc {
  character: string;
  to: number;
  cost: number;
}

/** Longer runs of slots are settled in pieces, so that memory is bounded. */
const MAX_SLOTS = 512;
/** A name, a number or a piece of code, which a particle may follow as it would any noun. */
const ENDS_IN_NOUN = /[\p{L}\p{N})`>][*_]{0,2} ?$/u;
const NOUN_END_CHARACTERS = 4;
const AFTER_NOUN = extend(LINE_START, literalWord("", PartId.noun, 0));

/** Where a search starts after some text. Its pieces are cut before they are joined, since a line may be long. */
function pathAfter(...pieces: string[]): Path {
  const end = pieces.map((piece) => piece.slice(-NOUN_END_CHARACTERS)).join("");
  return ENDS_IN_NOUN.test(end) ? AFTER_NOUN : LINE_START;
}

/** The arcs that leave each vertex. They all lead to later vertices, and the end has none. */
function arcsOf(slots: Slot[]): Arc[][] {
  const arcs: Arc[][] = [];
  for (const slot of slots) {
    const start = arcs.length;
    const end = slot.reduce((vertex, { kana }) => vertex + kana.length - 1, start + 1);
    arcs.push([]);
    for (const { kana, cost } of slot) {
      for (let i = 0, from = start; i < kana.length; i++) {
        const to = i === kana.length - 1 ? end : arcs.push([]) - 1;
        arcs[from].push({ character: kana[i], to, cost: i === 0 ? cost : 0 });
        from = to;
      }
    }
  }
  return arcs;
}

/** The reading of the cheapest path through a lattice built over every way to read the slots. */
function cheapestReading(slots: Slot[], start: Path, lattice: Lattice, vocabulary: Vocabulary): string {
  const arcs = arcsOf(slots);
  const resume = (vertex: number): number => (arcs[vertex]?.[0].character === " " ? vertex + 1 : vertex);
  const walk = (vertex: number, reading: string, trieNode: number, cost: number): void => {
    for (const arc of arcs[vertex] ?? []) {
      const longer = reading + arc.character;
      const next = vocabulary.step(trieNode, arc.character.charCodeAt(0));
      if (reading === "") lattice.addWord(resume(arc.to), unknownWord(longer), arc.cost);
      if (arc.character === " " || !vocabulary.continues(next, longer)) continue;
      vocabulary.addNodes(lattice, resume(arc.to), longer, next, cost + arc.cost);
      walk(arc.to, longer, next, cost + arc.cost);
    }
  };
  lattice.build(arcs.length, PartId.edge, (vertex) => walk(vertex, "", ROOT, 0));
  const [best] = searchBeam(lattice, start, CHEAPEST_ONLY);
  return stepsOf(best, start).reduce(
    (reading, { word, end }) => reading + word.reading + (arcs[end - 1][0].character === " " ? " " : ""),
    "",
  );
}

/** Settles each slot on the alternative that makes the likeliest Japanese after the text `before`. A space slot keeps words apart. */
export function chooseReading(
  slots: Slot[],
  before: string,
  lattice: Lattice,
  vocabulary: Vocabulary,
): string {
  let reading = "";
  let run: Slot[] = [];
  const settle = (): void => {
    const isAmbiguous = run.some((slot) => slot.length > 1);
    reading += isAmbiguous
      ? cheapestReading(run, pathAfter(before, reading), lattice, vocabulary)
      : run.map(([{ kana }]) => kana).join("");
    run = [];
  };
  for (const slot of slots) {
    const [{ kana }] = slot;
    const followsKana = run.length > 0 && run[run.length - 1][0].kana !== " ";
    if (isReadingCode(kana.charCodeAt(0)) || (kana === " " && followsKana)) {
      if (run.push(slot) === MAX_SLOTS) settle();
    } else {
      settle();
      reading += kana;
    }
  }
  settle();
  return reading;
}
