import * as v from "valibot";
import { nameField } from "../record.ts";

const probability = v.pipe(v.number(), v.minValue(0), v.maxValue(1));

const probabilities = v.pipe(
  v.nullable(v.record(v.string(), probability)),
  v.description("Each class's probability; null if the evidence rules every class out."),
);

const stepSchema = v.object({
  evidence: v.pipe(v.string(), v.description("A feature, or `(prior)`, or `(absent features)`.")),
  logLikelihoods: v.pipe(
    v.record(v.string(), v.nullable(v.number())),
    v.description("What this added to each class's natural-log score; null if it rules the class out."),
  ),
  probabilities,
});

export const posteriorSchema = v.pipe(
  v.object({
    type: v.literal("posterior"),
    name: nameField,
    line: v.optional(v.pipe(v.number(), v.description("The evidence's line in its input."))),
    best: v.pipe(
      v.nullable(v.string()),
      v.description("The likeliest class; null if the evidence is impossible."),
    ),
    probabilities,
    evidence: v.pipe(v.array(v.string()), v.description("The features that were used.")),
    unknown: v.optional(
      v.pipe(v.array(v.string()), v.description("Features that the model lacks, which were ignored.")),
    ),
    support: v.optional(
      v.pipe(v.number(), v.description("In a ranking of features: the chance of seeing this one.")),
    ),
    explanation: v.optional(
      v.pipe(v.array(stepSchema), v.description("With `--explain`: the evidence, a piece at a time.")),
    ),
  }),
  v.description("The classes' probabilities, given one set of evidence."),
);

export type Posterior = v.InferOutput<typeof posteriorSchema>;
export type ExplanationStep = v.InferOutput<typeof stepSchema>;
