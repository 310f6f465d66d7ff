import { interruptible, type Run } from "@karakuri/cli";
import { type Input, InputError, quote } from "@karakuri/core";
import { breathe } from "@karakuri/runtime";
import { isWorkbook, parseTable, type Row, readTable } from "@karakuri/table";
import { isPriorRow, likelihoodsIn } from "./formats/likelihood-table.ts";
import type { EvidenceColumn } from "./formats/sightings.ts";
import {
  namesClass,
  type TrainingFileOptions,
  type TrainingRows,
  trainingRowsIn,
} from "./formats/training.ts";
import type { Model } from "./model.ts";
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
  columns: EvidenceColumn[];
}

async function trainOn(training: TrainingRows, alpha: number, run: Run): Promise<Loaded> {
  const { rows, exampleOf, method, columns } = training;
  const measured = columns.filter(({ isMeasured }) => isMeasured).map(({ name }) => quote(name));
  if (measured.length > 0)
    run.warn(
      `each number under ${measured.join(", ")} counts as a category of its own; sort measurements into a few ranges first`,
    );
  const trainer = new Trainer({ method, alpha });
  for (let start = 0; start < rows.length; start += ROWS_PER_TURN) {
    if (rows.length > ROWS_PER_TURN) run.progress(start / rows.length, "training");
    for (const row of rows.slice(start, start + ROWS_PER_TURN)) trainer.add(exampleOf(row));
    await breathe();
  }
  return { model: interruptible(() => trainer.model()), columns };
}

/** Reads the file of `--model`, or trains on that of `--train`. */
export function loadModel(options: ModelOptions, run: Run): Promise<Loaded & { isFromWorkbook: boolean }> {
  const source = options.model ?? options.train;
  if (!source || (options.model && options.train))
    throw new InputError("expected one of --model FILE and --train FILE; see --help");
  return source.read(async () => {
    const own = {
      ...options,
      onWarning: (message: string): void => run.warn(`${source.name ?? "stdin"}: ${message}`),
    };
    const text = (await isWorkbook(source)) ? undefined : await source.text();
    const isHeader = (row: Row): boolean =>
      options.train ? namesClass(row, options.class) : isPriorRow(row);
    const table =
      text === undefined
        ? await readTable(source, own, { isHeader })
        : interruptible(() => parseTable(text, own));
    const loaded = options.train
      ? await trainOn(
          interruptible(() => trainingRowsIn(table, own, text)),
          options.alpha,
          run,
        )
      : { model: interruptible(() => likelihoodsIn(table, options.method)), columns: [] };
    return { ...loaded, isFromWorkbook: text === undefined };
  });
}
