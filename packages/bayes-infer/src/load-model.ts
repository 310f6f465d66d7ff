import { interruptible, type Run } from "@karakuri/cli";
import { type Input, InputError } from "@karakuri/core";
import { breathe } from "@karakuri/runtime";
import { isWorkbook, parseTable, type Row, readTable } from "@karakuri/table";
import { isPriorRow, likelihoodsIn } from "./formats/likelihood-table.ts";
import type { EvidenceColumn } from "./formats/sightings.ts";
import { namesClass, trainingRowsIn } from "./formats/training/read.ts";
import type { TrainingFileOptions, TrainingRows } from "./formats/training/rows.ts";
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
  isFromWorkbook: boolean;
}

async function trainOn(training: TrainingRows, alpha: number, run: Run): Promise<Model> {
  const { rows, exampleOf, method } = training;
  const trainer = new Trainer({ method, alpha });
  for (let start = 0; start < rows.length; start += ROWS_PER_TURN) {
    if (rows.length > ROWS_PER_TURN) run.progress(start / rows.length, "training");
    for (const row of rows.slice(start, start + ROWS_PER_TURN)) trainer.add(exampleOf(row));
    await breathe();
  }
  return interruptible(() => trainer.model());
}

async function readModel(source: Input, options: ModelOptions, run: Run): Promise<Loaded> {
  const isHeader = (row: Row): boolean => (options.train ? namesClass(row, options.class) : isPriorRow(row));
  const isFromWorkbook = await isWorkbook(source);
  const text = isFromWorkbook ? undefined : await source.text();
  const table =
    text === undefined
      ? await readTable(source, options, { isHeader })
      : interruptible(() => parseTable(text, options));
  if (!options.train)
    return { model: interruptible(() => likelihoodsIn(table, options.method)), columns: [], isFromWorkbook };
  const training = interruptible(() => trainingRowsIn(table, options, text));
  return { model: await trainOn(training, options.alpha, run), columns: training.columns, isFromWorkbook };
}

/** Reads the file of `--model`, or trains on that of `--train`. */
export function loadModel(options: ModelOptions, run: Run): Promise<Loaded> {
  const source = options.model ?? options.train;
  if (!source || (options.model && options.train))
    throw new InputError("expected one of --model FILE and --train FILE; see --help");
  const onWarning = (message: string): void => run.warn(`${source.name ?? "stdin"}: ${message}`);
  return source.read(() => readModel(source, { ...options, onWarning }, run));
}
