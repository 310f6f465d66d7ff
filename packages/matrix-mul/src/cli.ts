import {
  collectGarbage,
  defineTool,
  keepNurserySmall,
  option,
  tableOptions,
  threadsOption,
} from "@karakuri/cli";
import { answersFor, parseAnswers } from "./answers.ts";
import { fitShapes } from "./fit-shapes.ts";
import { INPUT_FORMATS, matrixFormats, readOperand } from "./formats/index.ts";
import { checkCount } from "./multiply.ts";
import { multiplyOperands, type Operand } from "./operands.ts";

/** Reading or multiplying a matrix this large leaves garbage worth freeing before the next step. */
const LARGE_CELLS = 1e6;
const LIST = { placeholder: "LIST" };

export default defineTool({
  name: "matrix-mul",
  summary: "Multiply matrices from text, XLSX, .npy or Matrix Market files.",
  examples: [
    ["matrix-mul orders.csv recipes.csv", "Multiply two tables, and keep their labels"],
    ["matrix-mul a.npy b.npy c.npy -o product.npy", "Multiply a chain, in the cheapest order"],
  ],
  operands: "FILE FILE...",
  notes:
    "The product is written in the first matrix's format. For large matrices use .npy: text takes longer than the product. --header and --labels take one answer for all inputs, or one for each, as in no,yes.",
  options: {
    inputFormat: option.choice("Read every input as", INPUT_FORMATS),
    ...tableOptions,
    header: option.custom("Whether text begins with a row of headings: yes, no or auto", parseAnswers, LIST),
    labels: option.custom("Whether its rows begin with a label", parseAnswers, LIST),
    ignoreLabels: option.flag("Multiply by position though the labels are in another order"),
    threads: threadsOption,
  },
  formats: matrixFormats,
  defaultFormat: "that of the first input, or text on a terminal",
  formatFor: (product, terminal) => (terminal ? "text" : product.format),
  async *all(inputs, options, run) {
    checkCount(inputs.length);
    keepNurserySmall();
    const operands: Operand[] = [];
    const names = inputs.map(({ name }) => name ?? "stdin");
    const headers = answersFor(options.header, "--header", inputs.length);
    const labels = answersFor(options.labels, "--labels", inputs.length);
    for (const [i, input] of inputs.entries()) {
      const onWarning = (message: string): void => run.warn(`${names[i]}: ${message}`);
      const own = { header: headers[i], labels: labels[i], follows: i > 0, onWarning };
      const operand = await input.read(() => readOperand(input, { ...options, ...own }));
      operands.push(operand);
      if (operand.values.length > LARGE_CELLS) collectGarbage("all");
    }
    // Emptying the list lets the operands be freed before the product is written.
    const product = await multiplyOperands(
      fitShapes(operands.splice(0), names, (message) => run.warn(message)),
      { ...options, names, onProgress: (fraction) => run.progress(fraction, "multiplying") },
    );
    if (product.values.length > LARGE_CELLS) collectGarbage("all");
    yield product;
  },
});
