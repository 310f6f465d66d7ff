import { format, isDateFormat } from "numfmt";

/** The text of a cell that holds a number. */
export type NumberFormat = (value: number) => string;

const DATE = "yyyy-mm-dd";
/** The built-in formats of times (ECMA-376 Part 1, §18.8.30). 22 follows the user's region, and so is ISO here. */
const TIMES: Record<number, string> = {
  15: "d-mmm-yy",
  16: "d-mmm",
  17: "mmm-yy",
  18: "h:mm AM/PM",
  19: "h:mm:ss AM/PM",
  20: "h:mm",
  21: "h:mm:ss",
  22: `${DATE} h:mm`,
  32: "h:mm",
  33: "h:mm:ss",
  45: "mm:ss",
  46: "[h]:mm:ss",
  47: "mm:ss.0",
};
/** A postcode or a telephone number, whose zeros are in its format. */
const PADDED = /^0[0\\ -]*0$/;
const DAYS_1900_TO_1904 = 1462;
/** A spreadsheet shows no more, and so hides the noise of its own arithmetic. */
const DIGITS = 15;

/** A number in full, however few digits its format shows. */
export const inFull: NumberFormat = (value) => String(Number(value.toPrecision(DIGITS)));

const isRegionalDate = (id: number): boolean => id === 14 || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);

/** Times, dates and padded numbers are as the user sees them, and other numbers are in full. */
export function numberFormat(id: number, code: string | undefined, countsFrom1904: boolean): NumberFormat {
  const pattern = code ?? TIMES[id] ?? (isRegionalDate(id) ? DATE : "General");
  if (!isDateFormat(pattern) && !PADDED.test(pattern)) return inFull;
  // A length of time, such as [h]:mm, is the same from either epoch.
  const hasDay = /[dy]/i.test(pattern.replace(/\[.*?\]|".*?"/g, ""));
  const shift = countsFrom1904 && hasDay ? DAYS_1900_TO_1904 : 0;
  return (value) => format(pattern, value + shift, { throws: false, nbsp: false });
}
