import { normalizeKana, toHiragana } from "@karakuri/ime";

/** A stretch of the user's text. Plain text has no reading. */
export interface Sample {
  text: string;
  reading?: string;
}

/** The text that conversion decides, with the numbers that tell a counter from a noun. Signs and Latin letters part samples. */
const JAPANESE_RUN = /[ぁ-ゖァ-ヶー\p{Script=Han}\d]+(?:(?<=\d)[.,]\d[ぁ-ゖァ-ヶー\p{Script=Han}\d]*)*/gu;
const KANJI = /\p{Script=Han}/u;
/** Plain text with more hiragana in a row and nothing else is a reading or a note to a child, not a spelling. */
const MAX_HIRAGANA_RUN = 8;

const runsOf = (text: string): string[] =>
  (text.match(JAPANESE_RUN) ?? []).filter((run) => /[^\d.,]/.test(run));
const isReading = (field: string): boolean => /[ぁ-ゖァ-ヶ]/.test(field) && !KANJI.test(field);

function plainSamples(line: string): Sample[] {
  return runsOf(line)
    .filter((text) => text.length <= MAX_HIRAGANA_RUN || /[^ぁ-ゖー\d.,]/.test(text))
    .map((text) => ({ text }));
}

/** Where reading and text have their signs in different places, the runs cannot be paired, and are one sample. */
function pairedSamples(reading: string, text: string): Sample[] {
  const [readings, texts] = [runsOf(toHiragana(reading)), runsOf(text)];
  if (readings.length !== texts.length) return [{ reading: readings.join(""), text: texts.join("") }];
  return texts.map((run, i) => ({ reading: readings[i], text: run }));
}

/** The lines of a file. If they are all pairs that a spreadsheet saved as CSV, a tab replaces the delimiter. */
export function linesOf(text: string): string[] {
  const lines = text.split("\n");
  const rows = lines.filter((line) => /[^\s,;]/.test(line));
  const isPair = (line: string): boolean => {
    const [reading, written, extra] = line.split(/[,;]/);
    return written !== undefined && !extra && isReading(reading) && !line.includes("\t");
  };
  // The first may be a header.
  const isCsv = rows.length > 1 && rows.slice(1).every(isPair) && (rows.length > 2 || isPair(rows[0]));
  return isCsv ? lines.map((line) => line.replace(/[,;]/, "\t")) : lines;
}

/** The samples of a line of plain text, or of `reading TAB text` in either order. */
export function samplesOf(line: string): Sample[] {
  const normal = normalizeKana(line).replace(/[０-９]/g, (digit) => digit.normalize("NFKC"));
  const [first, second = ""] = normal.trim().split("\t");
  if (isReading(first) && runsOf(second).length > 0) return pairedSamples(first, second);
  if (isReading(second) && KANJI.test(first)) return pairedSamples(second, first);
  return plainSamples(normal);
}
