import { counted } from "@karakuri/core";
import type { Chain } from "@karakuri/core/records/chain";
import type { Verdict } from "@karakuri/core/records/verdict";

function describeVerdict({ letter, outcome, winning, losing, undecided, suggestion }: Verdict): string[] {
  const from = letter === undefined ? "at the opening" : `from ${letter}`;
  const playable = winning.length + losing.length + undecided.length;
  const tally = `${winning.length} winning, ${losing.length} losing`;
  if (playable === 0) return [`lose ${from}: no word can be played`];
  const summary = `${outcome} ${from}: ${tally}${undecided.length > 0 ? `, ${undecided.length} undecided` : ""}`;
  return outcome === "win" ? [summary, ...winning] : [summary, `best try: ${suggestion}`];
}

function describeChain({ length, available, bound, stopped, words }: Chain): string[] {
  const proof = stopped === "optimal" ? "proved longest" : `none has more than ${bound}`;
  return [`a chain of ${counted(length, "word")} out of ${available} (${proof})`, words.join(" → ")].filter(
    Boolean,
  );
}

export function describe(result: Verdict | Chain): string {
  const lines = result.type === "verdict" ? describeVerdict(result) : describeChain(result);
  return (result.name === undefined ? "" : `${result.name}: `) + lines.join("\n");
}

/** The chain, or the winning words, one a line. */
export function listWords(result: Verdict | Chain): string {
  return (result.type === "verdict" ? result.winning : result.words).map((word) => `${word}\n`).join("");
}
