import { InputError } from "@karakuri/core";
import type { Matrix } from "./matrix.ts";
import { type MultiplyOptions, multiply } from "./multiply.ts";

/** Whether a matrix's first row, and its first column, are labels though they were read as numbers. */
export interface Reading {
  header: boolean;
  labels: boolean;
  /** Ordinary matrices often look like this, so it counts only if the chain does not fit without it. */
  isFaint?: boolean;
}

/** The readings that a file leaves open, and the line of its first row. */
export interface Doubt {
  readings: Reading[];
  line: number;
}

/** A matrix with what its file says beside the numbers. */
export interface Operand extends Matrix {
  format: "csv" | "tsv" | "text" | "npy" | "mtx";
  rowLabels?: string[];
  columnLabels?: string[];
  /** The shape as NumPy has it, where that is not two-dimensional. A vector is held as one row. */
  npyShape?: number[];
  doubt?: Doubt;
}

function isVector({ npyShape }: Operand): boolean {
  return npyShape?.length === 1;
}

/** Whether two lists hold the same labels in different orders: pandas would then align them, and R would not. */
function isReordered(columns: string[] | undefined, rows: string[] | undefined): boolean {
  if (!columns || !rows) return false;
  return (
    columns.join("\n") !== rows.join("\n") && columns.toSorted().join("\n") === rows.toSorted().join("\n")
  );
}

/** The product, with the first operand's format and row labels and the last one's column labels. */
export async function multiplyOperands(
  operands: Operand[],
  options: MultiplyOptions & { names: string[]; ignoreLabels: boolean },
): Promise<Operand> {
  const { names } = options;
  const lastIndex = operands.length - 1;
  const matrices = operands.map((operand, i) => {
    if (!options.ignoreLabels && isReordered(operands[i - 1]?.columnLabels, operand.rowLabels)) {
      throw new InputError(
        `its rows are the columns of ${names[i - 1]} in another order; reorder them, or give --ignore-labels`,
        { source: names[i] },
      );
    }
    if (!isVector(operand) || i === 0) return operand;
    if (i < lastIndex)
      throw new InputError("is a vector; only the first and last operands may be", { source: names[i] });
    return { rows: operand.columns, columns: 1, values: operand.values };
  });
  const product = await multiply(matrices, options);
  const [first, last] = [operands[0], operands[lastIndex]];
  return {
    ...product,
    format: first.format,
    rowLabels: first.rowLabels,
    columnLabels: last.columnLabels,
    npyShape: [...(isVector(first) ? [] : [product.rows]), ...(isVector(last) ? [] : [product.columns])],
  };
}
