import type { Formats } from "@karakuri/cli";
import type { Input } from "@karakuri/core";
import { SPACES } from "@karakuri/table";
import type { Operand } from "../operands.ts";
import { type DelimitedOptions, readDelimited, writeDelimited } from "./delimited.ts";
import { BANNER_START, readMatrixMarket, writeMatrixMarket } from "./matrix-market.ts";
import { NPY_MAGIC, readNpy, writeNpy } from "./npy.ts";
import { previewMatrix } from "./preview.ts";

export const INPUT_FORMATS = ["text", "npy", "mtx"] as const;
type InputFormat = (typeof INPUT_FORMATS)[number];

async function detectFormat(input: Input): Promise<InputFormat> {
  const start = Buffer.from(await input.peek(NPY_MAGIC.length)).toString("latin1");
  if (start === NPY_MAGIC) return "npy";
  // With its banner lost, a list of entries would pass for a matrix of three columns.
  if (input.name?.toLowerCase().endsWith(".mtx")) return "mtx";
  return BANNER_START.test(await input.peekText("%%MatrixMarket ".length)) ? "mtx" : "text";
}

export async function readOperand(
  input: Input,
  options: DelimitedOptions & { inputFormat?: InputFormat },
): Promise<Operand> {
  const format = options.inputFormat ?? (await detectFormat(input));
  if (format === "npy") return readNpy(input);
  return format === "mtx" ? readMatrixMarket(input) : readDelimited(input, options);
}

export const matrixFormats: Formats<Operand> = {
  csv: { extensions: [".csv"], render: (matrix) => writeDelimited(matrix, ",") },
  tsv: { extensions: [".tsv"], render: (matrix) => writeDelimited(matrix, "\t") },
  text: {
    extensions: [".txt"],
    render: (matrix, { terminal }) => (terminal ? previewMatrix(matrix) : writeDelimited(matrix, SPACES)),
  },
  npy: { extensions: [".npy"], binary: true, render: writeNpy },
  mtx: { extensions: [".mtx"], render: writeMatrixMarket },
};
