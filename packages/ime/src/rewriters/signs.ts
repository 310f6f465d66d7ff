import { rowsRead, type Sign } from "@karakuri/ime-dictionary";
import type { Candidate, Rewriter } from "./rewriter.ts";

function lookUp(signs: Sign[], reading: string, kind: string): Candidate[] {
  return rowsRead(signs, reading).map(([, text, description]) => ({
    text,
    description: description || kind,
  }));
}

/** やじるし gives →. */
export const symbols: Rewriter = {
  leading: 0,
  rewrite: ({ reading, dictionary }) => lookUp(dictionary.tables.symbols, reading, "記号"),
};

/** にこにこ gives (^^), and かおもじ gives them all. */
export const emoticons: Rewriter = {
  leading: 0,
  rewrite({ reading, dictionary }) {
    const all = dictionary.tables.emoticons;
    return all
      .filter(([key]) => key === reading || reading === "かおもじ")
      .map(([, text]) => ({ text, description: "顔文字" }));
  },
};

/** りんご gives 🍎. */
export const emoji: Rewriter = {
  leading: 0,
  rewrite: ({ reading, dictionary }) => lookUp(dictionary.tables.emoji, reading, "絵文字"),
};
