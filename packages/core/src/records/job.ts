import * as v from "valibot";

export const jobSchema = v.pipe(
  v.object({
    type: v.literal("job"),
    name: v.pipe(v.string(), v.description("The input file.")),
    outcome: v.pipe(
      v.picklist(["done", "unchanged", "failed", "timeout"]),
      v.description("`unchanged` means that an earlier run's result still holds."),
    ),
    status: v.pipe(v.number(), v.integer(), v.description("The worst exit status of the pipeline's stages.")),
    seconds: v.pipe(v.number(), v.description("Wall time of the run that made the result.")),
    output: v.optional(v.pipe(v.string(), v.description("The result file. A failed job has none."))),
    stderr: v.optional(v.pipe(v.string(), v.description("The start of what the pipeline wrote to stderr."))),
  }),
  v.description("One file's run through a pipeline."),
);

export type Job = v.InferOutput<typeof jobSchema>;
