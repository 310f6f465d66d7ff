import type { Run } from "@karakuri/cli";
import { type Input, InputError, type Line } from "@karakuri/core";
import type { Posterior } from "@karakuri/core/records/posterior";
import type { TableOptions } from "@karakuri/table";
import type { Classifier } from "./classifier.ts";
import { type EvidenceReader, evidenceReader } from "./formats/evidence.ts";
import type { Column } from "./formats/sightings.ts";

/** Few enough that a batch's records are garbage before the collector would have to move them. */
const BATCH_LINES = 256;

export interface Inference extends TableOptions {
  classifier: Classifier;
  /** The columns of the training file, if it had a header. */
  columns: Column[];
  explain: boolean;
}

/** Classifies each line of an input as it arrives. A bad line is reported, and the rest go on. */
export async function* classifyLines(
  input: Input,
  inference: Inference,
  run: Run,
): AsyncGenerator<Posterior[]> {
  const { classifier, columns, explain } = inference;
  let read: EvidenceReader | undefined;
  let title: Line | undefined;

  function classify(line: Line): Posterior | undefined {
    if (/^#+ /.test(line.text)) return undefined;
    if (!read && line.text.trim() !== "") {
      read = evidenceReader(line, classifier, columns, inference);
      if (!read) title ??= line;
    }
    const sightings = read ? read(line) : title ? undefined : [];
    if (!sightings) return undefined;
    const posterior = classifier.classify(sightings, explain);
    posterior.name = input.name;
    posterior.line = line.number;
    if (posterior.best === null)
      run.answerNo(`line ${line.number}: the evidence is impossible under every class`);
    return posterior;
  }

  for await (const lines of input.lineBatches()) {
    for (let start = 0; start < lines.length; start += BATCH_LINES) {
      const posteriors: Posterior[] = [];
      for (const line of lines.slice(start, start + BATCH_LINES)) {
        try {
          const posterior = classify(line);
          if (posterior) posteriors.push(posterior);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          error.place.line = line.number;
          run.report(error);
        }
      }
      if (posteriors.length > 0) yield posteriors;
    }
  }
  if (title && !read) {
    throw new InputError(
      `expected values for ${columns.map(({ name }) => name).join(", ")}, or column=value`,
      { line: title.number },
    );
  }
}
