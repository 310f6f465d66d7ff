import { defineTool, jsonFormat, option, textFormat } from "@karakuri/cli";
import { type Input, InputError } from "@karakuri/core";
import type { Conversion } from "@karakuri/core/records/conversion";
import { RomajiTable, readModel, readUserDictionary } from "@karakuri/ime";
import { describeConversion } from "./describe.ts";
import { LineConverter, type Mode } from "./line-converter.ts";

const MAX_CANDIDATES = 1000;
const MAX_FILE_CHARACTERS = 100_000_000;
const MODE_FLAGS = ["kana", "reverse", "predict"] as const;
type ModeFlags = Record<(typeof MODE_FLAGS)[number], boolean>;

function modeOf(flags: ModeFlags): Mode {
  const [mode = "convert", other] = MODE_FLAGS.filter((flag) => flags[flag]);
  if (other) throw new InputError(`--${mode} and --${other} do different jobs; expected one of them`);
  return mode;
}

function parseFile<T>(file: Input, parse: (source: string) => T): Promise<T> {
  return file.read(async (input) => parse(await input.text(MAX_FILE_CHARACTERS)));
}

export default defineTool({
  name: "ime-convert",
  summary: "Convert kana or romaji to Japanese text with kanji.",
  examples: [
    ["echo kyouhaiitenkidesune | ime-convert", "Convert a line"],
    ["ime-convert notes.md -o notes.ja.md", "Convert notes, keeping code and URLs"],
    ["echo kanji | ime-convert --candidates 5", "List other ways to write it"],
    ["ime-convert --reverse article.txt", "Print the reading of ordinary text"],
  ],
  allowsEmpty: true,
  options: {
    kana: option.flag("Stop at kana"),
    reverse: option.flag("Give the reading of ordinary text"),
    predict: option.flag("Complete each line; suggestions are parted by tabs"),
    candidates: option.integer("Candidates for each segment (default 1), or suggestions (default 5)", {
      min: 1,
      max: MAX_CANDIDATES,
    }),
    userDictionary: option.repeated(
      option.file("Words exported from Mozc, Google IME or MS-IME; may be repeated"),
    ),
    model: option.file("A model from ime-train"),
    romajiTable: option.file("A romaji table exported from Mozc or Google IME"),
  },
  formats: {
    text: textFormat<Conversion, ModeFlags>((line, { options }) => describeConversion(line, modeOf(options))),
    json: jsonFormat<Conversion>(),
  },
  async prepare({ candidates, userDictionary, model, romajiTable, ...flags }) {
    const userWords = await Promise.all(userDictionary.map((file) => parseFile(file, readUserDictionary)));
    return new LineConverter({
      mode: modeOf(flags),
      candidates,
      userWords: userWords.flat(),
      model: model && (await parseFile(model, readModel)),
      romajiTable: romajiTable && (await parseFile(romajiTable, (source) => new RomajiTable(source))),
    });
  },
  async *each(input, _options, _run, converter) {
    const convertLine = converter.forFile();
    for await (const lines of input.lineBatches()) {
      for (const { text } of lines) {
        const { type, ...conversion } = convertLine(text);
        yield { type, name: input.name, ...conversion };
      }
    }
  },
});
