import { type Formats, jsonFormat } from "@karakuri/cli";
import { alignColumns } from "@karakuri/core";
import type { ExplanationStep, Posterior } from "@karakuri/core/records/posterior";
import { csvLine } from "@karakuri/table";

const SHOWN_CLASSES = 5;

/** Posteriors are written a batch at a time, which spares a million lines the harness's cost for each. */
export interface Batch {
  classes: string[];
  posteriors: Posterior[];
}

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

function describeShares(probabilities: Posterior["probabilities"]): string {
  if (!probabilities) return "impossible under every class";
  const ranked = Object.entries(probabilities).sort((a, b) => b[1] - a[1]);
  return ranked
    .slice(0, SHOWN_CLASSES)
    .map(([name, share]) => `${name} ${percent(share)}`)
    .join(", ");
}

function describeSteps(steps: ExplanationStep[]): string {
  const rows = steps.map(({ evidence, probabilities }) => [evidence, describeShares(probabilities)]);
  return alignColumns(rows, "l")
    .map((line) => `  ${line}\n`)
    .join("");
}

function describe({ evidence, probabilities, unknown, support, explanation }: Posterior): string {
  const notes = [
    unknown && `ignored: ${unknown.join(", ")}`,
    support !== undefined && `seen in ${percent(support)}`,
  ].filter(Boolean);
  const summary = `${evidence.join(", ") || "(no evidence)"}: ${describeShares(probabilities)}`;
  return `${summary}${notes.map((note) => ` (${note})`).join("")}\n${explanation ? describeSteps(explanation) : ""}`;
}

function toCsv({ classes, posteriors }: Batch, index: number): string {
  const isRanking = posteriors[0].support !== undefined;
  const header =
    index === 0
      ? csvLine([...(isRanking ? ["support"] : ["name", "line"]), "evidence", "best", ...classes])
      : "";
  const rows = posteriors.map(({ name, line, support, evidence, best, probabilities }) =>
    csvLine([
      ...(isRanking ? [support] : [name, line]),
      evidence.join(", "),
      best,
      ...classes.map((label) => probabilities?.[label]),
    ]),
  );
  return header + rows.join("");
}

export const posteriorFormats: Formats<Batch> = {
  json: {
    ...jsonFormat(),
    render: ({ posteriors }) => posteriors.map((posterior) => `${JSON.stringify(posterior)}\n`).join(""),
  },
  text: { extensions: [".txt"], render: ({ posteriors }) => posteriors.map(describe).join("") },
  csv: { extensions: [".csv"], render: (batch, { index }) => toCsv(batch, index) },
};
