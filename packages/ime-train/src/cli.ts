import { defineTool } from "@karakuri/cli";
import { InputError } from "@karakuri/core";
import { type Model, train, writeModel } from "./index.ts";
import { linesOf } from "./samples.ts";

/** Readings, markup and foreign text come on top of the Japanese that training is limited to. */
const MAX_INPUT_CHARACTERS = 50_000_000;

export default defineTool({
  name: "ime-train",
  summary: "Learn a conversion model from your own Japanese text.",
  examples: [
    ["ime-train diary.txt reports/*.md -o my.model", "Learn from plain text"],
    ["ime-train pairs.tsv -o my.model", "Learn from lines of reading TAB text"],
    ["ime-convert --model my.model notes.txt", "Convert as you write"],
  ],
  formats: {
    model: {
      extensions: [".model"],
      single: true,
      private: true,
      render: (model: Model) => writeModel(model),
    },
  },
  async *all(inputs, _options, run) {
    const files: { name: string | undefined; lines: string[] }[] = [];
    for (const input of inputs) {
      try {
        const text = await input.read((file) => file.text(MAX_INPUT_CHARACTERS));
        files.push({ name: input.name, lines: linesOf(text) });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        run.report(error);
      }
    }
    if (files.length === 0) return;
    const lines = files.flatMap((file) => file.lines);
    const { model, misfits } = await train(lines, {
      onProgress: (fraction) => run.progress(fraction, "learning"),
    });
    if (misfits.length > 0) {
      const places = files.flatMap(({ name, lines }) => lines.map((_, i) => `${name ?? "stdin"}:${i + 1}`));
      run.warn(
        `left out ${misfits.length} of the lines, whose reading does not fit the text; the first is ${places[misfits[0]]}`,
      );
    }
    yield model;
  },
});
