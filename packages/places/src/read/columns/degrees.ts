import { looksNumeric } from "@karakuri/table";

const PART = String.raw`(\d+(?:[.,]\d+)?)`;
/** `35.68N`, `-35.68°`, `N 35°40′48″` or `35 deg 40' 48" N`, after `plainAngle`. */
const ANGLE = new RegExp(
  `^([NSEW]|[-+]?) ?${PART} ?(?:° ?(?:${PART} ?['′’分] ?(?:${PART} ?(?:["”秒]|['′’]{2}))?)?)? ?([NSEW]?)$`,
  "i",
);
/** `35 40 48 N`, `35:40:48` or `N 35° 40.8`, which could be other things where no heading says degrees. */
const BARE_ANGLE = new RegExp(
  String.raw`^([NSEW]|[-+]?) ?(\d{1,3})(?:° ?|[ :])(\d\d?(?:[.,]\d+)?)(?:['′’]|(?:['′’] ?|[ :])${PART})? ?([NSEW]?)$`,
  "i",
);
/** Finer than a millimetre. */
const DECIMALS = 10;
const LONGEST_ANGLE = 40;

export type Side = "N" | "S" | "E" | "W";

const SIDE_WORDS: Record<Side, RegExp> = {
  N: /^(?:n|north(?:ern)?|nord|norte|北緯?)$/i,
  S: /^(?:s|south(?:ern)?|s[uü]d|su[rl]|南緯?)$/i,
  E: /^(?:e|east(?:ern)?|ost|est|l?este|東経?)$/i,
  W: /^(?:w|west(?:ern)?|oeste|ouest|ovest|西経?)$/i,
};

export function sideOf(word: string): Side | undefined {
  return (["N", "S", "E", "W"] as const).find((side) => SIDE_WORDS[side].test(word));
}

export interface Angle {
  /** With any minus sign, but without the effect of `side`. */
  degrees: number;
  side?: Side;
}

/** With one sign for degrees, and a letter for the hemisphere. NFKC turns ″ into ′′. */
function plainAngle(cell: string): string {
  return cell
    .replace(/[º˚度]|(?<=\d)o(?= ?\d| ?[NSEW]$)|(?<=\d) ?deg(?:rees)?/g, "°")
    .normalize("NFKC")
    .replace(/[−–]/, "-")
    .replace(/\p{Cf}/gu, "")
    .replace(/^[北南東西][緯経]|\p{L}{3,}$/u, (word) => sideOf(word) ?? word);
}

/** An angle as maps show it: with minutes, seconds or a hemisphere. */
export function parseAngle(cell: string): Angle | undefined {
  if (cell.length > LONGEST_ANGLE) return undefined;
  const text = plainAngle(cell);
  const match = ANGLE.exec(text) ?? BARE_ANGLE.exec(text);
  if (!match) return undefined;
  const [degrees, minutes, seconds] = match.slice(2, 5).map((part = "0") => Number(part.replace(",", ".")));
  const marks = match[1].replace("+", "") + match[5];
  if (marks.length > 1 || minutes >= 60 || seconds >= 60) return undefined;
  // Without the noise of the division, as in 2.2944999999999998.
  const size =
    minutes + seconds === 0 ? degrees : Number((degrees + minutes / 60 + seconds / 3600).toFixed(DECIMALS));
  return {
    degrees: (marks === "-" ? -1 : 1) * size,
    side: sideOf(marks),
  };
}

export function looksLikeDegrees(cell: string): boolean {
  return cell.length <= LONGEST_ANGLE && ANGLE.test(plainAngle(cell));
}

export function hasDecimals(word: string): boolean {
  return /[.,]\d/.test(word) && looksNumeric(word);
}

export function signed({ degrees, side }: Angle): number {
  return side === "S" || side === "W" ? -Math.abs(degrees) : degrees;
}
