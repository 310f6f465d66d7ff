// What a file leaves open about the edges of its matrix, the shapes of the chain may settle.
import { InputError } from "@karakuri/core";
import { sumsUp } from "@karakuri/table";
import { isVector, type Operand, type Suspect } from "./operands.ts";

/** The operand without the rows above `top` and the columns outside `left` to `end`. Its numbers move in place. */
function cropped(operand: Operand, top: number, left: number, end: number): Operand {
  const { values, rowLabels, columnLabels } = operand;
  const [rows, columns] = [operand.rows - top, end - left];
  const startOf = (i: number): number => (top + i) * operand.columns;
  const labels = {
    columnLabels: top ? Array.from(values.subarray(left, end), String) : columnLabels?.slice(left, end),
    rowLabels: left
      ? Array.from({ length: rows }, (_, i) => String(values[startOf(i)]))
      : rowLabels?.slice(top),
  };
  for (let i = 0; i < rows; i++) values.copyWithin(i * columns, startOf(i) + left, startOf(i) + end);
  return { ...operand, ...labels, rows, columns, values: values.subarray(0, rows * columns) };
}

function endsInTotals({ rows, columns, values, columnLabels }: Operand): boolean {
  const count = columns - 1;
  if (!columnLabels || count < 1) return false;
  const byRow = (figureAt: (start: number) => number): Float64Array =>
    new Float64Array(rows).map((_, i) => figureAt(i * columns));
  const sums = byRow((start) => values.subarray(start, start + count).reduce((sum, value) => sum + value));
  return sumsUp(
    columnLabels[count],
    byRow((start) => values[start + count]),
    sums,
    count,
  );
}

function edgesOf({ header, labels }: Suspect): string {
  return header && labels ? "first row and column" : header ? "first row" : "first column";
}

function doubtAbout(suspect: Suspect, source: string): InputError {
  const options = (["header", "labels"] as const).filter((edge) => suspect[edge]);
  const give = (answer: string): string => options.map((edge) => `--${edge} ${answer}`).join(" ");
  return new InputError(
    `the ${edgesOf(suspect)} may be labels or numbers, and the shapes fit both; give ${give("yes")} or ${give("no")} (or an answer for each input, as in no,auto)`,
    { source, line: suspect.line },
  );
}

/**
 * Takes suspect edges for labels, and leaves out a column of totals, where the chain's shapes call for it.
 *
 * @throws InputError if they fit whether likely labels are labels or not.
 */
export function fitShapes(operands: Operand[], names: string[], warn: (message: string) => void): Operand[] {
  const heightOf = (operand: Operand): number => (isVector(operand) ? operand.columns : operand.rows);
  // Readings go by name, so that a file that is named twice is read the same way twice.
  const fits = (labelled: string[]): boolean => {
    const edges = operands.map(({ suspect }, i) => (labelled.includes(names[i]) ? suspect : undefined));
    const widthOf = (i: number): number => operands[i].columns - (edges[i]?.labels ? 1 : 0);
    return operands.every(
      (right, i) => i === 0 || widthOf(i - 1) === heightOf(right) - (edges[i]?.header ? 1 : 0),
    );
  };
  const suspects = names.filter((_, i) => operands[i].suspect);
  const likely = names.filter((_, i) => operands[i].suspect?.isLikely);
  const labelled = [[], likely, ...suspects.map((name) => [...likely, name]), suspects].find(fits);

  return operands.map((operand, i) => {
    const { suspect, columns } = operand;
    const name = names[i];
    if (!labelled) {
      if (i === operands.length - 1 || columns !== heightOf(operands[i + 1]) + 1 || !endsInTotals(operand))
        return operand;
      warn(`${name}: left out the last column, which sums up the others`);
      return cropped(operand, 0, 0, columns - 1);
    }
    if (!suspect) return operand;
    const isTaken = labelled.includes(name);
    const rivals = isTaken ? [labelled.filter((other) => other !== name)] : [[name], likely];
    if (suspect.isLikely && rivals.some(fits)) throw doubtAbout(suspect, name);
    if (!isTaken) return operand;
    if (names.indexOf(name) === i)
      warn(`${name}: took the ${edgesOf(suspect)} for labels, since only then do the shapes fit`);
    return cropped(operand, Number(suspect.header), Number(suspect.labels), columns);
  });
}
