import { type Dictionary, PartId } from "@karakuri/ime-dictionary";
import { inPlainForms } from "./reverse/plain-forms.ts";
import type { Reader } from "./reverse/reader.ts";
import { LINE_START, type Path, pathOf } from "./search/beam.ts";
import type { Word } from "./word.ts";

/** Earlier text says next to nothing of a word. */
const CONTEXT_CHARACTERS = 40;

/** Turns the ordinary text before a reading into the path that its conversion goes on from. */
export class LeftContext {
  /** An input method asks with one text at every key. */
  private last = { text: "", path: LINE_START };

  constructor(
    private readonly reader: Reader,
    private readonly dictionary: Dictionary,
  ) {}

  pathAfter(context: string): Path {
    const text = context.slice(-CONTEXT_CHARACTERS);
    if (text !== this.last.text) {
      // As if a noun came next, since the text does not end here.
      const path = pathOf(this.reader.parse(inPlainForms(text), PartId.noun));
      if (path.before) path.connections = this.connections(path.word, path.before);
      this.last = { text, path };
    }
    return this.last.path;
  }

  /** Only the next word shows which と or の the last one is, so each left id follows whichever suits it best. */
  private connections(word: Word, before: Path): Uint16Array {
    const { dictionary } = this;
    const opening = dictionary.costsAfter(before.word.rightId);
    const ownCost = opening[word.leftId] + word.cost;
    const connections = dictionary.costsAfter(word.rightId).slice();
    for (const entry of dictionary.entriesWritten(word.text)) {
      const extra = Math.max(0, opening[dictionary.leftId(entry)] + dictionary.costs[entry] - ownCost);
      const row = dictionary.costsAfter(dictionary.rightId(entry));
      for (let id = 0; id < row.length; id++) connections[id] = Math.min(connections[id], extra + row[id]);
    }
    return connections;
  }
}
