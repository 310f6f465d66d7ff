import { interruptible, type Run } from "@karakuri/cli";
import { type Input, InputError, quote } from "@karakuri/core";
import { breathe } from "@karakuri/runtime";
import { parseLikelihoods } from "./formats/likelihood-table.ts";
import type { Column } from "./formats/sightings.ts";
import { parseTrainingRows, type TrainingFileOptions } from "./formats/training.ts";
import type { Model } from "./model.ts";
import { LEAST_SIZE_FOR_BAR } from "./stream.ts";
import { Trainer } from "./train.ts";

/** The progress bar and Ctrl-C get a turn after this many rows. */
const ROWS_PER_TURN = 1000;

interface ModelOptions extends TrainingFileOptions {
  model?: Input;
  train?: Input;
  alpha: number;
}

interface Loaded {
  model: Model;
  columns: Column[];
}

async function trainOn(text: string, options: ModelOptions, run: Run): Promise<Loaded> {
  const { rows, exampleOf, method, columns } = interruptible(() => parseTrainingRows(text, options));
  const measured = columns.filter(({ isMeasured }) => isMeasured).map(({ name }) => quote(name));
  if (measured.length > 0)
    run.warn(
      `each number under ${measured.join(", ")} counts as a category of its own; sort measurements into a few ranges first`,
    );
  const trainer = new Trainer({ method, alpha: options.alpha });
  for (let start = 0; start < rows.length; start += ROWS_PER_TURN) {
    if (text.length > LEAST_SIZE_FOR_BAR) run.progress(start / rows.length, "training");
    for (const row of rows.slice(start, start + ROWS_PER_TURN)) trainer.add(exampleOf(row));
    await breathe();
  }
  return { model: interruptible(() => trainer.model()), columns };
}

/** Reads the file of `--model`, or trains on that of `--train`. */
export function loadModel(options: ModelOptions, run: Run): Promise<Loaded> {
  const source = options.model ?? options.train;
  if (!source || (options.model && options.train))
    throw new InputError("expected one of --model FILE and --train FILE; see --help");
  return source.read(async () => {
    const text = await source.text();
    if (options.train) return trainOn(text, options, run);
    return { model: interruptible(() => parseLikelihoods(text, options)), columns: [] };
  });
}
