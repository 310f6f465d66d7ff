import { defineTool, type OptionValues, option, type Run, tableOptions } from "@karakuri/cli";
import { InputError } from "@karakuri/core";
import { Classifier } from "./classifier.ts";
import { type Batch, posteriorFormats } from "./formats/output.ts";
import { loadModel } from "./load-model.ts";
import { findClass, METHODS, withPriors } from "./model.ts";
import { classifyLines, type Inference } from "./stream.ts";
import { DEFAULT_ALPHA } from "./train.ts";

const DEFAULT_MIN_SUPPORT = 0.05;

function parsePriors(text: string): [string, number][] {
  return text.split(",").map((pair) => {
    const [, name, weight] = /^(.+)=\s*(\d*\.?\d+(?:e-?\d+)?)\s*$/.exec(pair) ?? [];
    if (!name) throw new InputError("expected CLASS=WEIGHT for each class, with commas between");
    return [name, Number(weight)];
  });
}

const declared = {
  model: option.file("A table of likelihoods: a column a class, a row a feature, and a row named prior"),
  train: option.file("Lines of a class, perhaps a weight, and features; or a CSV with a class column"),
  method: option.choice("The model (default: present, or categorical for columns of categories)", METHODS),
  alpha: option.number("Smoothing, added to every count in training", { min: 0, default: DEFAULT_ALPHA }),
  prior: option.custom("Priors in place of the file's, as in X=0.54,Y=0.46", parsePriors, {
    placeholder: "LIST",
  }),
  class: option.text("The class column of the training file, by heading or number", {
    placeholder: "COLUMN",
  }),
  weight: option.text("Its weight column, or none", { placeholder: "COLUMN" }),
  explain: option.flag("Show what each piece of evidence added"),
  rank: option.flag("Read no evidence, and rank the features by their posteriors"),
  rankBy: option.text("The class to rank by (default: the first)", { placeholder: "CLASS" }),
  minSupport: option.number("Rank only features seen more often than this", {
    min: 0,
    max: 1,
    default: DEFAULT_MIN_SUPPORT,
  }),
  ...tableOptions,
};

type Options = OptionValues<typeof declared>;

async function* ranking(
  { classifier }: Inference,
  { rankBy, minSupport }: Options,
  run: Run,
): AsyncGenerator<Batch> {
  const { model } = classifier;
  let count = 0;
  for (const posterior of classifier.rankFeatures(rankBy ? findClass(model, rankBy) : 0, minSupport)) {
    count++;
    yield { classes: model.classes, posteriors: [posterior] };
  }
  if (count === 0) run.warn(`no feature has a support above ${minSupport}; lower --min-support`);
}

export default defineTool({
  name: "bayes-infer",
  summary: "Classify lines of evidence with naive Bayes.",
  examples: [
    ["echo primarina hippowdon | bayes-infer --model teams.csv", "Judge from two pieces of evidence"],
    [
      "bayes-infer --train mail.tsv --method multinomial inbox.txt",
      "Learn from labelled text, then classify each line",
    ],
    ["bayes-infer --train teams.txt --rank", "Rank the features by what each tells alone"],
  ],
  notes:
    "Naive Bayes takes features to be independent. Where they go together, as team mates do, a posterior from several is too confident.",
  allowsEmpty: true,
  options: declared,
  formats: posteriorFormats,
  async prepare(options, run): Promise<Inference> {
    const { model, columns, isFromWorkbook } = await loadModel(options, run);
    return {
      explain: options.explain,
      delimiter: options.delimiter,
      decimal: options.decimal,
      // --sheet is for the model's workbook, unless the evidence has the only one.
      sheet: isFromWorkbook ? undefined : options.sheet,
      onWarning: (message) => run.warn(message),
      columns,
      classifier: new Classifier(options.prior ? withPriors(model, options.prior) : model),
    };
  },
  withoutInput: (options, run, inference) =>
    options.rank || !run.hasInput ? ranking(inference, options, run) : undefined,
  async *each(input, options, run, inference) {
    if (input.name === undefined && (await input.peek(1)).length === 0)
      yield* ranking(inference, options, run);
    const { classes } = inference.classifier.model;
    for await (const posteriors of classifyLines(input, inference, run)) yield { classes, posteriors };
  },
});
