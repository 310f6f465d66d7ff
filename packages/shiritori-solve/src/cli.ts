import {
  defineTool,
  type Format,
  interruptible,
  jsonFormat,
  option,
  tableOptions,
  textFormat,
} from "@karakuri/cli";
import { type Input, InputError } from "@karakuri/core";
import type { Chain } from "@karakuri/core/records/chain";
import type { Verdict } from "@karakuri/core/records/verdict";
import { isWorkbook, readTable, type TableOptions } from "@karakuri/table";
import { longestChain } from "./chain/longest.ts";
import { Dictionary, type Entry } from "./dictionary.ts";
import { describe, listWords } from "./formats/text.ts";
import { entriesIn, LAYOUTS, type Layout, parseWords, WORD_TABLE } from "./formats/word-list.ts";
import { judge } from "./game/judge.ts";
import { playOnStdin } from "./play/dialogue.ts";
import { Match } from "./play/match.ts";

const MAX_CHARACTERS = 50_000_000;

/** A string is a word of `--play`, which goes out bare in every format. */
type Result = Verdict | Chain | string;

function orBareWord(format: Format<Verdict | Chain>): Format<Result> {
  return {
    ...format,
    render: (result, context) =>
      typeof result === "string" ? `${result}\n` : format.render(result, context),
  };
}

interface WordFile {
  text: string;
  entries: Entry[];
}

async function readWords(input: Input, layout: Layout | undefined, options: TableOptions): Promise<WordFile> {
  if (await isWorkbook(input))
    return { text: "", entries: entriesIn(await readTable(input, options, WORD_TABLE), layout) };
  const text = await input.text(MAX_CHARACTERS);
  return { text, entries: interruptible(() => parseWords(text, layout, options)) };
}

/** A lone line is read as several words, unless it is one of the dictionary's phrases. */
function usedWords({ text, entries }: WordFile, dictionary: Dictionary): Entry[] {
  const isOneLine = entries.length > 1 && entries.every(({ line }) => line === entries[0].line);
  const phrase = isOneLine ? dictionary.find(text) : undefined;
  return phrase && /\s/.test(phrase.text) ? [phrase] : entries;
}

export default defineTool({
  name: "shiritori-solve",
  summary: "Find the winning words, or the longest chain, in a word-chain game.",
  examples: [
    ["shiritori-solve words.txt --after しりとり", "List the replies that win"],
    ["shiritori-solve words.txt --after apple --used said.txt", "The same, later in a game"],
    ["shiritori-solve words.txt --longest --format words", "Print a longest chain, a word a line"],
    ["shiritori-solve words.txt --play", "Play against it"],
  ],
  notes: "A dictionary is a word a line. Kanji need a reading: 電車(でんしゃ), or a second column.",
  search: true,
  options: {
    after: option.text("The word just played (default: any word may open)", { placeholder: "WORD" }),
    letter: option.text("The letter to play from, in place of --after", { placeholder: "LETTER" }),
    used: option.file("Words that may not be played again"),
    longest: option.flag("Find a longest chain"),
    play: option.flag("Play against stdin, a word a line"),
    first: option.choice("Who moves first in --play (the tool, if given a position)", ["you", "tool"]),
    longVowel: option.choice("A final ー is dropped, or stands for its vowel", ["drop", "vowel"], {
      default: "drop",
    }),
    smallKana: option.choice("きしゃ ends in や (large) or しゃ (join)", ["large", "join"], {
      default: "large",
    }),
    ignoreVoicing: option.flag("Take が for か, and ば and ぱ for は"),
    allowN: option.flag("A word that ends in ん does not lose"),
    inputFormat: option.choice("A word a line; words parted by spaces; a heading first, or none", LAYOUTS),
    ...tableOptions,
  },
  formats: {
    json: orBareWord(jsonFormat()),
    text: orBareWord(textFormat(describe)),
    words: orBareWord({ render: listWords }),
  },
  prepare(options) {
    if (options.play && options.longest) throw new InputError("give --play or --longest, not both");
    if (options.first && !options.play) throw new InputError("--first is for --play");
    // A game's first word is often unlike the rest, and a title that is no word of the dictionary does no harm.
    const { inputFormat } = options;
    const layout = inputFormat === "lines" || inputFormat === "words" ? inputFormat : "unheaded";
    return options.used?.read((input) => readWords(input, layout, {}));
  },
  async *each(input, options, run, used): AsyncGenerator<Result> {
    const onWarning = (message: string): void => run.warn(message);
    const { entries } = await readWords(input, options.inputFormat, { ...options, onWarning });
    if (entries.length === 0) throw new InputError("found no words; expected a word a line");
    const dictionary = interruptible(() => new Dictionary(entries, options));
    const position = {
      after: options.after,
      letter: options.letter,
      used: used && usedWords(used, dictionary),
    };
    if (options.play) {
      const { first = (options.after ?? options.letter) === undefined ? "you" : "tool" } = options;
      yield* playOnStdin(new Match(dictionary, position), first === "tool", run);
    } else {
      const result = await (options.longest ? longestChain : judge)(dictionary, {
        ...position,
        ...run.search(),
      });
      yield Object.assign({ type: result.type, name: input.name }, result);
    }
  },
});
