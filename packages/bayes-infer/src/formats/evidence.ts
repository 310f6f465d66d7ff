import { InputError, type Line } from "@karakuri/core";
import { findColumn, parseTable, splitLine, type TableOptions } from "@karakuri/table";
import type { Classifier } from "../classifier.ts";
import type { Sighting } from "../model.ts";
import { type Column, JAPANESE_SENTENCE, sightingsInRow, wordsIn } from "./sightings.ts";

/** What one line shows, or undefined for a line that is not evidence, such as a header. */
export interface EvidenceReader {
  (line: Line): Sighting[] | undefined;
  /** For a table: whether a quoted cell is open at the end of this text, and so runs on in the next line. */
  runsOn?: (text: string) => boolean;
}

function endsInQuotes(text: string, delimiter: string): boolean {
  // Between tabs and spaces a quote is often just text.
  if (!text.includes('"') || /\s/.test(delimiter)) return false;
  const unclosed = text.replaceAll('""', "").replace(/"[^"]*"/g, "");
  const opening = unclosed.indexOf('"');
  return opening >= 0 && `${delimiter}${unclosed.slice(0, opening).trimEnd()}`.endsWith(delimiter);
}

/** `column=value` pairs, where a value runs up to the next delimiter or the next pair. */
function pairsIn({ text, number }: Line): Sighting[] {
  const pairs = text
    .split(/[\t,;]/)
    .flatMap((part) =>
      part.split("=").length > 2 ? part.trim().split(/\s+(?=[^\s=]+=)/) : part.trim() || [],
    );
  if (!pairs.every((pair) => pair.includes("=")))
    throw new InputError("expected column=value, as on the first line", { line: number });
  return pairs.map((feature) => ({ feature, count: 1 }));
}

/** Reads rows, if the first line is a header with some of the model's columns, or has a cell for each. */
function tableReader(first: Line, columns: Column[], options: TableOptions): EvidenceReader | undefined {
  const { delimiter, numbers } = parseTable(first.text, options);
  const header = { cells: splitLine(first.text, delimiter), line: first.number };
  const named = header.cells.map((cell) =>
    columns.find(({ name }) => findColumn({ ...header, cells: [cell] }, [name]) === 0),
  );
  const isCategorical = columns.every(({ holds }) => holds === "value");
  // A line of words may name some columns of counts, so only all of them make a header.
  const hasHeader =
    named.filter(Boolean).length >= (isCategorical ? 1 : columns.length) &&
    (isCategorical || delimiter !== " " || columns.length === 1);
  if (!hasHeader && !isCategorical) return undefined;
  const layout = hasHeader ? named : columns;
  const read: EvidenceReader = ({ text, number }) => {
    const cells = layout.length === 1 ? [text.trim()] : splitLine(text, delimiter);
    const isSkipped = !cells.some(Boolean) || (hasHeader && text === first.text);
    return isSkipped ? undefined : sightingsInRow({ cells, line: number }, layout, numbers);
  };
  if (layout.length > 1) read.runsOn = (text): boolean => endsInQuotes(text, delimiter);
  return read;
}

/** Whether a line above a table's header is a title, or Excel's `sep=`. */
function isTitle(text: string, columns: Column[]): boolean {
  const isOneCell = text.split(/[\t,;]/).filter((cell) => cell.trim() !== "").length <= 1;
  const isPlainWords =
    !text.includes("=") && (/[\t,;]/.test(text) || text.trim().split(/\s+/).length !== columns.length);
  return /^sep=.$/i.test(text) || (columns.length > 1 && isOneCell && isPlainWords);
}

/** Chooses how to read an input from its first line that holds anything. Gives undefined for a title. `columns` are those of the training file. */
export function evidenceReader(
  first: Line,
  classifier: Classifier,
  columns: Column[],
  options: TableOptions,
): EvidenceReader | undefined {
  const isCategorical = classifier.model.method === "categorical";
  if (isCategorical && isTitle(first.text, columns)) return undefined;
  if (isCategorical && (columns.length === 0 || first.text.includes("="))) return pairsIn;
  // Asking about every line's phrases is slow, and pointless if all features are plain words.
  const hasPhrases = classifier.model.features.some(
    (feature) => /[^\p{L}\d_-]/u.test(feature) || JAPANESE_SENTENCE.test(feature),
  );
  const isFeature = hasPhrases ? (phrase: string): boolean => classifier.knows(phrase) : undefined;
  return (
    (columns.length > 0 && tableReader(first, columns, options)) || (({ text }) => wordsIn(text, isFeature))
  );
}
