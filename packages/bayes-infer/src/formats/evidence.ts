import { InputError, type Line } from "@karakuri/core";
import {
  endsInQuotes,
  headingKey,
  isUnderline,
  layOut,
  parseTable,
  SPACES,
  splitLine,
  type TableOptions,
} from "@karakuri/table";
import type { Classifier } from "../classifier.ts";
import { nameKey, type Sighting } from "../model.ts";
import { rangeOf } from "./ranges.ts";
import { type EvidenceColumn, JAPANESE_SENTENCE, sightingsInRow, wordsIn } from "./sightings.ts";

/** What settles how evidence is read. */
export interface Evidence extends TableOptions {
  classifier: Classifier;
  /** The columns of the training file, if it was a table. */
  columns: EvidenceColumn[];
}

/** One form of evidence. */
export interface EvidenceReader {
  /** What a line shows, or undefined for a line that is not evidence, such as a header. */
  read(line: Line): Sighting[] | undefined;
  /** Whether a quoted cell is open at the end of this text, and so runs on in the next line. */
  runsOn?(text: string): boolean;
  /** Whether a line that begins `# ` has the columns of a header, and so is no comment. */
  fits?(text: string): boolean;
}

/** `column=value` pairs, where a value runs up to the next delimiter or the next pair. */
function pairsIn({ text, number }: Line, cutsByColumn: Map<string, number[] | undefined>): Sighting[] {
  const pairs = text
    .split(/[\t,;]/)
    .flatMap((part) =>
      part.split("=").length > 2 ? part.trim().split(/\s+(?=[^\s=]+=)/) : part.trim() || [],
    );
  if (!pairs.every((pair) => pair.includes("=")))
    throw new InputError("expected column=value, as on the first line", { line: number });
  return pairs.map((pair) => {
    const [name, value] = nameKey(pair).split("=");
    const cuts = cutsByColumn.get(name);
    const isMeasured = cuts && value !== "" && Number.isFinite(Number(value));
    return { feature: isMeasured ? `${name}=${rangeOf(Number(value), cuts)}` : pair, count: 1 };
  });
}

/** The model's column for each heading. A loose match must not take `C++` for `C`, so an exact one comes first. */
export function columnsNamed(headings: string[], columns: EvidenceColumn[]): (EvidenceColumn | undefined)[] {
  const [exact, loose] = [nameKey, headingKey].map(
    (keyOf) => new Map(columns.toReversed().map((column) => [keyOf(column.name), column])),
  );
  loose.delete("");
  return headings.map((heading) => exact.get(nameKey(heading)) ?? loose.get(headingKey(heading)));
}

/** Reads rows, if the first line is a header with some of the model's columns, or has a cell for each. */
function tableReader(first: Line, evidence: Evidence): EvidenceReader | undefined {
  const { columns } = evidence;
  const table = parseTable(first.text.replace(/^#+ /, ""), evidence);
  const { delimiter } = table;
  const named = columnsNamed(splitLine(first.text, delimiter), columns);
  const isCategorical = columns.every(({ holds }) => holds === "value");
  // A line of words may name some columns of counts, so only all of them make a header.
  const hasHeader =
    named.filter(Boolean).length >= (isCategorical ? 1 : columns.length) &&
    (isCategorical || delimiter !== SPACES || columns.length === 1);
  if (!hasHeader && !isCategorical) return undefined;
  const order = hasHeader ? named : columns;
  const layout = layOut(table, { holdsWords: true });
  const isOneColumn = order.length === 1;
  const cellsIn = (text: string): string[] => (isOneColumn ? [text.trim()] : splitLine(text, delimiter));
  return {
    read({ text, number }) {
      const row = { cells: cellsIn(text), line: number };
      const isSkipped = !row.cells.some(Boolean) || isUnderline(row) || (hasHeader && text === first.text);
      return isSkipped ? undefined : sightingsInRow(row, order, layout);
    },
    runsOn: (text) => !isOneColumn && endsInQuotes(text, delimiter),
    fits: (text) =>
      hasHeader &&
      !isOneColumn &&
      delimiter !== SPACES &&
      cellsIn(text).length === order.length &&
      !text.includes(`${delimiter} `),
  };
}

function wordReader(classifier: Classifier): EvidenceReader {
  // Asking about every line's phrases is slow, and pointless if all features are plain words.
  const hasPhrases = classifier.model.features.some(
    (feature) => /[^\p{L}\d_-]/u.test(feature) || JAPANESE_SENTENCE.test(feature),
  );
  const isFeature = hasPhrases ? (phrase: string): boolean => classifier.knows(phrase) : undefined;
  return { read: ({ text }) => wordsIn(text, isFeature) };
}

/** Whether a line above a table's header is a title, or Excel's `sep=`. */
function isTitle(text: string, columns: EvidenceColumn[]): boolean {
  const isOneCell = text.split(/[\t,;|]/).filter((cell) => cell.trim() !== "").length <= 1;
  const isPlainWords =
    !text.includes("=") && (/[\t,;|]/.test(text) || text.trim().split(/\s+/).length !== columns.length);
  return /^sep=.$/i.test(text) || (columns.length > 1 && isOneCell && isPlainWords);
}

/** Chooses how to read an input from its first line that holds anything. Gives undefined for a title. */
export function evidenceReader(first: Line, evidence: Evidence): EvidenceReader | undefined {
  const { classifier, columns } = evidence;
  const isCategorical = classifier.model.method === "categorical";
  if (isCategorical && isTitle(first.text, columns)) return undefined;
  if (isCategorical && (columns.length === 0 || first.text.includes("="))) {
    const cutsByColumn = new Map(columns.map(({ name, cuts }) => [nameKey(name), cuts]));
    return { read: (line) => pairsIn(line, cutsByColumn) };
  }
  return (columns.length > 0 && tableReader(first, evidence)) || wordReader(classifier);
}
