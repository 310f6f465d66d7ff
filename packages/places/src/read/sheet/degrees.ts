import { InputError, quote } from "@karakuri/core";
import type { NumberReader, Row } from "@karakuri/table";

const PART = String.raw`(\d+(?:[.,]\d+)?)`;
/** `35.68N`, `-35.68°` or `N 35°40′48″`, after NFKC, which turns ″ into ′′ and º into o. */
const ANGLE = new RegExp(
  `^([NSEW]|[-+]?) ?${PART} ?(?:[°o度] ?(?:${PART} ?['′’分] ?(?:${PART} ?(?:["”秒]|['′’]{2}))?)?)? ?([NSEW]?)$`,
  "i",
);
/** `35 40 48 N`, `35:40:48` or `N 35° 40.8`, which could be other things where no heading says degrees. */
const BARE_ANGLE = new RegExp(
  String.raw`^([NSEW]|[-+]?) ?(\d{1,3})(?:° ?|[ :])(\d\d?(?:[.,]\d+)?)(?:(?:['′’] ?|[ :])${PART})? ?([NSEW]?)$`,
  "i",
);
const HEMISPHERE_WORDS: Record<string, string> = { 北緯: "N", 南緯: "S", 東経: "E", 西経: "W" };
const HEMISPHERES = { latitude: "NS", longitude: "EW" };

/** A latitude or longitude as a number, or as maps show it: with minutes, seconds or a hemisphere. */
export function readDegrees(
  numbers: NumberReader,
  row: Row,
  column: number,
  what: keyof typeof HEMISPHERES,
): number {
  const cell = row.cells[column] ?? "";
  const text = /[^-+\d.,]/.test(cell) ? plainAngle(cell) : undefined;
  const match = text && (ANGLE.exec(text) ?? BARE_ANGLE.exec(text));
  if (!match) return numbers.read(row, column, what);
  const [degrees, minutes, seconds] = match.slice(2, 5).map((part = "0") => Number(part.replace(",", ".")));
  const side = (match[1] + match[5]).toUpperCase();
  const [positive, negative] = HEMISPHERES[what];
  if (!["", "+", "-", positive, negative].includes(side) || minutes >= 60 || seconds >= 60) {
    throw new InputError(`${what} is ${quote(cell)}; expected degrees ${positive} or ${negative}`, {
      line: row.line,
    });
  }
  return (side === "-" || side === negative ? -1 : 1) * (degrees + minutes / 60 + seconds / 3600);
}

export function looksLikeDegrees(cell: string): boolean {
  return ANGLE.test(plainAngle(cell));
}

function plainAngle(cell: string): string {
  return cell.normalize("NFKC").replace(/^(?:[北南]緯|[東西]経)/, (word) => HEMISPHERE_WORDS[word]);
}
