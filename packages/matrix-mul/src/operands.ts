import { InputError } from "@karakuri/core";
import { headingKey, isNumbering } from "@karakuri/table";
import type { Matrix } from "./matrix.ts";
import { type MultiplyOptions, multiply } from "./multiply.ts";

/** A matrix's first row, its first column or both, which were read as numbers and could be labels. */
export interface Suspect {
  header: boolean;
  labels: boolean;
  /** If not, ordinary matrices often look like this, and it counts only where the shapes do not fit without it. */
  isLikely: boolean;
  /** That of the first row. */
  line: number;
}

/** A matrix with what its file says beside the numbers. */
export interface Operand extends Matrix {
  format: "csv" | "tsv" | "text" | "npy" | "mtx";
  rowLabels?: string[];
  columnLabels?: string[];
  /** The shape as NumPy has it, where that is not two-dimensional. A vector is held as one row. */
  npyShape?: number[];
  suspect?: Suspect;
}

export function isVector({ npyShape }: Operand): boolean {
  return npyShape?.length === 1;
}

/** Labels are compared as headings are, and again with their signs and brackets, which may be all that differs. */
const LABEL_KEYS = [headingKey, (label: string): string => label.normalize("NFKC").toLowerCase()];

/** Whether a label stands at different places in two lists: pandas would then align them, and R would not. */
function isReordered(columns: string[] | undefined, rows: string[] | undefined): boolean {
  // pandas counts from 0, and R from 1.
  if (!columns || columns.length !== rows?.length || [columns, rows].every(isNumbering)) return false;
  return LABEL_KEYS.some((keyOf) => {
    const across = columns.map(keyOf);
    const known = new Set(across);
    return rows.map(keyOf).some((key, i) => key !== "" && key !== across[i] && known.has(key));
  });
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
