import { host, type Run } from "@karakuri/cli";
import { judge } from "../game/judge.ts";
import type { Match } from "./match.ts";

/** Takes lines until one is a legal word. Returns false if the other side leaves first. */
async function hearWord(match: Match, lines: AsyncIterator<{ text: string }>): Promise<boolean> {
  for (;;) {
    if (host.isTerminal("stdin")) host.show(`${match.position.letter ?? "any word"}> `);
    const line = await lines.next();
    if (line.done) return false;
    const text = line.value.text.trim();
    if (text === "") continue;
    const refusal = match.play(text);
    if (refusal === undefined) return true;
    host.show(`refused: ${refusal}\n`);
  }
}

function endingOf(match: Match, isOurTurn: boolean): string | undefined {
  if (match.endedFatally) return `that ends in ん: ${isOurTurn ? "I win" : "you win"}`;
  if (match.legalWords().length === 0) return `no word is left to play: ${isOurTurn ? "you win" : "I win"}`;
  return undefined;
}

/** Plays a game against stdin, and yields our words. All else goes to stderr, so the other side may be a program. */
export async function* playOnStdin(match: Match, weOpen: boolean, run: Run): AsyncGenerator<string> {
  const lines = run.stdin().lines()[Symbol.asyncIterator]();
  try {
    for (let isOurTurn = weOpen; ; isOurTurn = !isOurTurn) {
      const ending = endingOf(match, isOurTurn);
      if (ending) return host.show(`${ending}\n`);
      if (isOurTurn) {
        const { suggestion = "" } = await judge(match.dictionary, {
          ...match.position,
          ...run.search(),
          oneIsEnough: true,
        });
        if (match.play(suggestion) !== undefined) throw new Error("the search suggested an illegal word");
        yield suggestion;
      } else if (!(await hearWord(match, lines))) return;
    }
  } finally {
    await lines.return?.();
  }
}
