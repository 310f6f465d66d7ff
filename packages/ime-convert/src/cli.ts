import { defineTool, type Format, jsonFormat, option } from "@karakuri/cli";
import { type Input, InputError } from "@karakuri/core";
import type { Conversion } from "@karakuri/core/records/conversion";
import { RomajiTable, readModel, readUserDictionary } from "@karakuri/ime";
import { formatLine, type LineFormat } from "./formats/line.ts";
import type { RomajiOptions } from "./formats/romaji.ts";
import { LONG_VOWELS, ROMAJI_SYSTEMS } from "./formats/syllables.ts";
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

function lineFormat(format: LineFormat, ...extensions: string[]): Format<Conversion, RomajiOptions> {
  return {
    extensions,
    verbatim: true,
    render: (line, { options: { romajiSystem, longVowels } }) =>
      `${formatLine(line, { format, romajiSystem, longVowels })}\n`,
  };
}

export default defineTool({
  name: "ime-convert",
  summary: "Convert kana or romaji to Japanese text with kanji.",
  examples: [
    ["echo kyouhaiitenkidesune | ime-convert", "Convert a line"],
    ["ime-convert notes.md -o notes.ja.md", "Convert notes, keeping code and URLs"],
    ["echo kanji | ime-convert --candidates 5", "List other ways to write it"],
    ["ime-convert --reverse article.txt", "Print the reading of ordinary text"],
    ["ime-convert --reverse --format ruby article.txt", "Put furigana over its kanji, as HTML"],
    ["ime-convert --reverse --format romaji article.txt", "Write it in Latin letters"],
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
    context: option.text("Text that each line goes on from, which guides its conversion"),
    romajiSystem: option.choice("For --format romaji and slug", ROMAJI_SYSTEMS, { default: "hepburn" }),
    longVowels: option.choice(
      "In romaji: tōkyō, tôkyô, toukyou, tookyoo or tokyo (default: as the system has it)",
      LONG_VOWELS,
    ),
    userDictionary: option.repeated(
      option.file("Words exported from Mozc, Google IME or MS-IME; may be repeated"),
    ),
    model: option.file("A model from ime-train"),
    romajiTable: option.file("A romaji table exported from Mozc or Google IME"),
  },
  formats: {
    text: lineFormat("text", ".txt"),
    json: jsonFormat<Conversion>(),
    ruby: lineFormat("ruby", ".html", ".htm"),
    brackets: lineFormat("brackets"),
    romaji: lineFormat("romaji"),
    slug: lineFormat("slug"),
  },
  async prepare({ candidates, context, userDictionary, model, romajiTable, ...flags }, run) {
    const mode = modeOf(flags);
    const userWords = await Promise.all(userDictionary.map((file) => parseFile(file, readUserDictionary)));
    return new LineConverter({
      mode: mode === "reverse" && run.format === "text" ? "reading" : mode,
      candidates,
      context,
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
