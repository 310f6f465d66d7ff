import type { Run } from "@karakuri/cli";
import { type Input, InputError, type Line } from "@karakuri/core";
import type { Posterior } from "@karakuri/core/records/posterior";
import { isWorkbook, layOut, type Row, readTable } from "@karakuri/table";
import { CaseReader } from "./formats/cases.ts";
import { columnsNamed, type Evidence } from "./formats/evidence.ts";

/** Few enough that a batch's records are garbage before the collector would have to move them. */
const BATCH_LINES = 256;
/** Less text than this gets no progress bar, which would stay up while a person types the next line. */
const LEAST_SIZE_FOR_BAR = 1 << 16;

export interface Inference extends Evidence {
  explain: boolean;
}

/** A workbook's header and rows, as lines of cells between tabs. */
async function linesOfWorkbook(input: Input, evidence: Evidence): Promise<Line[]> {
  const isHeader = ({ cells }: Row): boolean => columnsNamed(cells, evidence.columns).some(Boolean);
  const wanted = { isHeader: evidence.columns.length > 0 ? isHeader : undefined, holdsWords: true };
  const { header, rows } = layOut(await readTable(input, evidence, wanted), wanted);
  return (header ? [header, ...rows] : rows).map(({ cells, line }) => ({
    text: cells.map((cell) => cell.replace(/\s/g, " ")).join("\t"),
    number: line,
  }));
}

/** Classifies each line of an input as it arrives. A bad line is reported, and the rest go on. */
export async function* classifyLines(
  input: Input,
  inference: Inference,
  run: Run,
): AsyncGenerator<Posterior[]> {
  const cases = new CaseReader(inference);

  function classifyInto(posteriors: Posterior[], line: Line): void {
    try {
      const found = cases.read(line);
      if (!found) return;
      const posterior = inference.classifier.classify(found.sightings, inference.explain);
      posterior.name = input.name;
      posterior.line = found.line;
      if (posterior.best === null)
        run.answerNo(`line ${found.line}: the evidence is impossible under every class`);
      posteriors.push(posterior);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      run.report(error);
    }
  }

  let bytes = 0;
  const batches = (await isWorkbook(input)) ? [await linesOfWorkbook(input, inference)] : input.lineBatches();
  for await (const lines of batches) {
    // Exact for UTF-8 with LF line ends, and near enough for a bar otherwise.
    for (const { text } of lines) bytes += Buffer.byteLength(text) + 1;
    if (bytes > LEAST_SIZE_FOR_BAR)
      run.progress(bytes / (input.size || Infinity), `${lines[lines.length - 1].number} lines`);
    for (let start = 0; start < lines.length; start += BATCH_LINES) {
      const posteriors: Posterior[] = [];
      for (const line of lines.slice(start, start + BATCH_LINES)) classifyInto(posteriors, line);
      if (posteriors.length > 0) yield posteriors;
    }
  }
  cases.end();
}
