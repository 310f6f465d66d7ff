import type { Run } from "@karakuri/cli";
import { type Input, InputError, type Line } from "@karakuri/core";
import type { Posterior } from "@karakuri/core/records/posterior";
import { CaseReader, type Evidence } from "./formats/cases.ts";

/** Few enough that a batch's records are garbage before the collector would have to move them. */
const BATCH_LINES = 256;
/** Less text than this gets no progress bar, which would stay up while a person types the next line. */
export const LEAST_SIZE_FOR_BAR = 1 << 16;

export interface Inference extends Evidence {
  explain: boolean;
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
  for await (const lines of input.lineBatches()) {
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
