import { type Chain, chainSchema } from "@karakuri/core/records/chain";
import { along } from "../drawing/theme.ts";
import { asWords, MAX_LISTED_WORDS } from "../drawing/words.ts";
import { defineView } from "../view.ts";

export const chainView = defineView<Chain, Chain>({
  schema: chainSchema,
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
      length < bound ? ["no chain is longer than", bound] : ["proved", "longest"],
    ],
  }),
  ...asWords(({ words, length }: Chain) => [
    { words, count: length, linked: true, colour: (theme, fraction) => along(theme.route, fraction) },
  ]),
});
