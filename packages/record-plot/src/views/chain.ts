import { chainSchema } from "@karakuri/core/records/chain";
import { along } from "../drawing/theme.ts";
import { asWords, MAX_LISTED_WORDS } from "../drawing/words.ts";
import { lenient, type RecordOf } from "../lenient.ts";
import { defineView } from "../view.ts";

const schema = lenient(chainSchema, ["length", "bound", "available", "stopped"]);
type Chain = RecordOf<typeof schema>;

type Listed = Chain & { length: number };

export const chainView = defineView<Chain, Listed>({
  schema,
  prepare: ([chain]) => ({
    ...chain,
    length: chain.words.length,
    words: chain.words.slice(0, MAX_LISTED_WORDS),
  }),
  caption: ({ name = "Chain", after, length, available, bound }) => ({
    title: name,
    facts: [
      ["after", after],
      ["words", length],
      ["out of", available],
      length === bound ? ["proved", "longest"] : ["no chain is longer than", bound],
    ],
  }),
  ...asWords(({ words, length }: Listed) => [
    { words, count: length, linked: true, colour: (theme, fraction) => along(theme.route, fraction) },
  ]),
});
