import {
  collectGarbage,
  defineTool,
  keepNurserySmall,
  option,
  tableOptions,
  threadsOption,
} from "@karakuri/cli";
import { INPUT_FORMATS, matrixFormats, readOperand } from "./formats/index.ts";
import { multiplyOperands, type Operand } from "./operands.ts";

/** The text of a matrix this large leaves garbage worth freeing before the next one is allocated. */
const LARGE_CELLS = 1e6;

export default defineTool({
  name: "matrix-mul",
  summary: "Multiply matrices from text, .npy or Matrix Market files.",
  examples: [
    ["matrix-mul orders.csv recipes.csv", "Multiply two tables, and keep their labels"],
    ["matrix-mul a.npy b.npy c.npy -o product.npy", "Multiply a chain, in the cheapest order"],
  ],
  operands: "FILE FILE...",
  notes:
    "The product is written in the first matrix's format. For large matrices use .npy: text takes longer than the product.",
  options: {
    inputFormat: option.choice("Read every input as", INPUT_FORMATS),
    header: option.choice("Whether text begins with a row of headings", ["yes", "no"]),
    labels: option.choice("Whether its rows begin with a label", ["yes", "no"]),
    ignoreLabels: option.flag("Multiply by position though the labels are in another order"),
    ...tableOptions,
    threads: threadsOption,
  },
  formats: matrixFormats,
  formatFor: (product, terminal) => (terminal ? "text" : product.format),
  async *all(inputs, options, run) {
    keepNurserySmall();
    const operands: Operand[] = [];
    for (const input of inputs) {
      const operand = await input.read(() => readOperand(input, options));
      operands.push(operand);
      if (operand.format !== "npy" && operand.values.length > LARGE_CELLS) collectGarbage("all");
    }
    yield await multiplyOperands(operands, {
      ...options,
      names: inputs.map(({ name }) => name ?? "stdin"),
      onProgress: (fraction) => run.progress(fraction, "multiplying"),
    });
  },
});
