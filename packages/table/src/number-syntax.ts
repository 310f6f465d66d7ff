export type DecimalMark = "point" | "comma";

const UNGROUPED = {
  point: /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i,
  comma: /^[-+]?(?:\d+(?:,\d*)?|,\d+)(?:e[-+]?\d+)?$/i,
};

const GROUPED = {
  point: /^[-+]?[1-9]\d{0,2}(?:[, '’]\d{3})+(?:\.\d*)?$/,
  comma: /^[-+]?[1-9]\d{0,2}(?:[. '’]\d{3})+(?:,\d*)?$/,
};

/** Folds full-width digits, hard spaces and typeset minus signs to ASCII, and drops the unseen marks of pasted text. */
export function foldNumber(cell: string): string {
  return cell
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replace(/\p{Cf}/gu, "")
    .trim();
}

/** Whether text is a number as programs write it. */
export function isPlainNumber(text: string): boolean {
  return UNGROUPED.point.test(text);
}

/** The value of folded text under one decimal mark, or NaN. Thousands may be grouped. */
export function valueWith(mark: DecimalMark, text: string): number {
  const isGrouped = GROUPED[mark].test(text);
  if (!isGrouped && !UNGROUPED[mark].test(text)) return Number.NaN;
  const digits = isGrouped ? text.replace(mark === "point" ? /[, '’]/g : /[. '’]/g, "") : text;
  return Number(digits.replace(",", "."));
}

/** Whether a cell is a number under either decimal mark. */
export function looksNumeric(cell: string): boolean {
  if (isPlainNumber(cell)) return true;
  const text = foldNumber(cell);
  return !Number.isNaN(valueWith("point", text)) || !Number.isNaN(valueWith("comma", text));
}

/** Whether a cell is a number that is not whole, and so a measurement rather than a label, a count or a code. */
export function isFraction(cell: string): boolean {
  return /[.,]\d*[1-9]/.test(cell) && looksNumeric(cell);
}
