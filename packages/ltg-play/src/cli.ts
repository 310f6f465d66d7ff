import { defineTool, option } from "@karakuri/cli";
import { InputError, quote } from "@karakuri/core";
import { MAX_LINE_CHARACTERS, type Seat } from "@karakuri/ltg";
import { converse } from "./dialogue.ts";
import { loadPlayer, messageOf } from "./load-player.ts";

/** A judge appends the seat, so a command that names it too has it twice. */
function parseSeat(operands: string[]): Seat {
  if (operands.length > 0) {
    if (operands.every((operand) => operand === "0")) return 0;
    if (operands.every((operand) => operand === "1")) return 1;
  }
  const found = operands.length === 0 ? "missing" : quote(operands.join(" "));
  throw new InputError(`the seat is ${found}; expected 0 (moves first) or 1`);
}

export default defineTool({
  name: "ltg-play",
  summary: "Play Lambda: The Gathering over the contest's protocol.",
  examples: [
    ["ltg-judge --player0 ltg-play --player1 'ltg-play --strategy sniper'", "Watch two strategies fight"],
    ["ltg-play 0", "Move first: write moves to stdout, and read the opponent's from stdin"],
    ["ltg-play 1 --strategy mine.mjs", "Play a strategy of your own"],
  ],
  operands: "0|1",
  notes: "A move is three lines: 1, card, slot or 2, slot, card.",
  options: {
    strategy: option.text("adaptive, rush, sniper, idle, or a module that exports a player", {
      placeholder: "NAME",
      default: "adaptive",
    }),
  },
  async interactive(operands, options, run) {
    const seat = parseSeat(operands);
    const player = await loadPlayer(options.strategy);
    await run.stdin().read(async (input) => {
      const moves = converse(player, seat, input.lineBatches(MAX_LINE_CHARACTERS), (rule, error) =>
        run.warn(`rule ${quote(String(rule.name))} is switched off: ${messageOf(error)}`),
      );
      for await (const move of moves) await run.print(move);
    });
  },
});
