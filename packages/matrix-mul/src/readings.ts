import { InputError } from "@karakuri/core";
import type { Operand, Reading } from "./operands.ts";

/** An operand under one reading, before any numbers are moved. */
interface Candidate extends Reading {
  rows: number;
  columns: number;
}

const AS_READ: Reading = { header: false, labels: false };

function candidatesOf(operand: Operand, isLast: boolean): Candidate[] {
  const isColumn = isLast && operand.npyShape?.length === 1;
  return (operand.doubt?.readings ?? [AS_READ]).map((reading) => ({
    ...reading,
    rows: (isColumn ? operand.columns : operand.rows) - Number(reading.header),
    columns: operand.columns - Number(reading.labels),
  }));
}

function isAlike(a: Reading, b: Reading): boolean {
  return a.header === b.header && a.labels === b.labels;
}

function firstRow({ columns, values }: Operand, from: number): number[] {
  return Array.from(values.subarray(from, columns));
}

function firstColumn({ rows, columns, values }: Operand, from: number): number[] {
  return Array.from({ length: rows - from }, (_, i) => values[(from + i) * columns]);
}

/** Whether the labels on which two tables would meet are the same ones, perhaps counted from another start. */
function haveSameAxis(left: Operand, right: Operand): boolean {
  const [across, down] = [firstRow(left, 1), firstColumn(right, 1)].map((axis) => axis.sort((a, b) => a - b));
  const shift = down[0] - across[0];
  return Math.abs(shift) <= 1 && across.every((label, i) => label + shift === down[i]);
}

/** For each operand, the readings under which the chain can be multiplied. */
function fittingReadings(operands: Operand[], names: string[], withFaint: boolean): Candidate[][] {
  let fitting = operands.map((operand, i) =>
    candidatesOf(operand, i === operands.length - 1).filter(({ isFaint }) => withFaint || !isFaint),
  );
  // A file that is named twice is read the same way twice.
  const files = operands.map(({ doubt }, i) => JSON.stringify([names[i], doubt?.readings]));
  const meets = (i: number, left: Candidate, right: Candidate): boolean =>
    left.columns === right.rows &&
    (files[i] !== files[i + 1] || isAlike(left, right)) &&
    (![left, right].every(({ header, labels }) => header && labels) ||
      haveSameAxis(operands[i], operands[i + 1]));
  const fits = (candidate: Candidate, i: number): boolean =>
    (fitting[i - 1]?.some((left) => meets(i - 1, left, candidate)) ?? true) &&
    (fitting[i + 1]?.some((right) => meets(i, candidate, right)) ?? true) &&
    fitting.every((twins, j) => files[j] !== files[i] || twins.some((twin) => isAlike(twin, candidate)));
  for (let count = Infinity; fitting.flat().length < count; ) {
    count = fitting.flat().length;
    fitting = fitting.map((candidates, i) => candidates.filter((candidate) => fits(candidate, i)));
  }
  return fitting;
}

/** The operand without the row or column that the reading takes for labels. Its numbers are moved in place. */
function underReading(operand: Operand, { header, labels, rows, columns }: Candidate): Operand {
  if (!header && !labels) return operand;
  const [top, left] = [Number(header), Number(labels)];
  const columnLabels = header ? firstRow(operand, left).map(String) : operand.columnLabels?.slice(left);
  const rowLabels = labels ? firstColumn(operand, top).map(String) : operand.rowLabels?.slice(top);
  const { values } = operand;
  for (let i = 0; i < rows; i++) {
    const start = (top + i) * operand.columns + left;
    values.copyWithin(i * columns, start, start + columns);
  }
  return { ...operand, rows, columns, values: values.subarray(0, rows * columns), rowLabels, columnLabels };
}

function partsOf({ header, labels }: Reading): string {
  return header && labels ? "first row and column" : header ? "first row" : "first column";
}

function ambiguity(candidates: Candidate[], index: number, count: number): string {
  const varies = (part: "header" | "labels"): boolean =>
    new Set(candidates.map((each) => each[part])).size > 1;
  const open = { header: varies("header"), labels: varies("labels") };
  const options = (["header", "labels"] as const).filter((part) => open[part]);
  const give = (answer: string): string => options.map((part) => `--${part} ${answer}`).join(" ");
  const alone = Array.from({ length: count }, (_, i) => (i === index ? "no" : "auto")).join(",");
  return `the ${partsOf(open)} may be labels or numbers, and the shapes fit both; give ${give("yes")} or ${give("no")} (for this input alone, --${options[0]} ${alone})`;
}

/**
 * Settles by the shapes of the chain whether numbers at the edge of a matrix are labels. If no reading fits, the
 * operands stay as they are.
 *
 * @throws InputError if more than one does.
 */
export function settleReadings(
  operands: Operand[],
  names: string[],
  warn: (message: string) => void,
): Operand[] {
  const fitting = [false, true]
    .map((withFaint) => fittingReadings(operands, names, withFaint))
    .find((readings) => readings.every((candidates) => candidates.length > 0));
  if (!fitting) return operands;
  const open = fitting.findIndex((candidates) => candidates.length > 1);
  if (open >= 0) {
    const place = { source: names[open], line: operands[open].doubt?.line };
    throw new InputError(ambiguity(fitting[open], open, operands.length), place);
  }
  return fitting.map(([candidate], i) => {
    if (!isAlike(candidate, AS_READ) && names.indexOf(names[i]) === i)
      warn(`${names[i]}: took the ${partsOf(candidate)} for labels, since only then do the shapes fit`);
    return underReading(operands[i], candidate);
  });
}
