import { defineTool, jsonFormat, type OptionValues, option, type Run, textFormat } from "@karakuri/cli";
import { InputError } from "@karakuri/core";
import {
  DEFAULT_TERM_LENGTH,
  encodeMove,
  type Game,
  MAX_LINE_CHARACTERS,
  MAX_TURNS,
  type Move,
} from "@karakuri/ltg";
import { describeMatch, stateLines } from "./formats.ts";
import { DEFAULT_MOVE_TIMEOUT_SECONDS, refereeMatch } from "./referee.ts";
import { Replay } from "./replay.ts";
import type { Judged } from "./verdict.ts";

const SECONDS_IN_DAY = 86_400;
const MAX_TERM_LENGTH = 10_000_000;

const declared = {
  player0: option.text("The program that moves first; 0 is appended", { placeholder: "COMMAND" }),
  player1: option.text("The program that moves second; 1 is appended", { placeholder: "COMMAND" }),
  save: option.text("Record the programs' moves, for replay", { placeholder: "FILE" }),
  moveTimeout: option.number("How long a program may take over a move", {
    placeholder: "SECONDS",
    default: DEFAULT_MOVE_TIMEOUT_SECONDS,
    above: 0,
    max: SECONDS_IN_DAY,
  }),
  maxTurns: option.integer("The turn limit", { default: MAX_TURNS, min: 1, max: MAX_TURNS }),
  termLength: option.integer("Cut each field of --format state at this many characters", {
    default: DEFAULT_TERM_LENGTH,
    min: 1,
    max: MAX_TERM_LENGTH,
  }),
};

type Options = OptionValues<typeof declared>;

function playersOf({ player0, player1, save }: Options): [string, string] | undefined {
  if (player0?.trim() && player1?.trim()) return [player0, player1];
  if (player0 !== undefined || player1 !== undefined)
    throw new InputError("a match needs two commands: --player0 and --player1");
  if (save !== undefined) throw new InputError("--save records a match between --player0 and --player1");
  return undefined;
}

/** A player forfeited at its first move. Such a match must not replace a recording. */
class NeverBegun extends Error {}

async function* referee(players: [string, string], options: Options, run: Run): AsyncGenerator<Judged> {
  const moves: string[] = [];
  const onMove = (move: Move, { turns, maxTurns, players: [first, second] }: Game): void => {
    moves.push(encodeMove(move));
    run.progress(turns / maxTurns, `alive ${first.alive} to ${second.alive}`);
  };
  let match: Promise<Judged> | undefined;
  const play = (): Promise<Judged> => (match ??= refereeMatch(players, { ...options, onMove }));
  async function* recording(): AsyncGenerator<string> {
    const { ending } = (await play()).match;
    if (ending === "forfeit" && moves.length < players.length) throw new NeverBegun();
    yield* moves;
  }
  try {
    // The file is opened before its content is asked for, so a bad path does not cost a whole match.
    if (options.save !== undefined) await run.writeFile(options.save, recording());
  } catch (error) {
    if (!(error instanceof NeverBegun)) throw error;
    run.answerFailed(`${options.save}: not written, since a player made no move`);
  }
  yield await play();
}

export default defineTool({
  name: "ltg-judge",
  summary: "Replay or referee a match of Lambda: The Gathering.",
  examples: [
    ["ltg-judge match.moves", "Replay a match and see who won"],
    ["ltg-judge match.moves --format state", "Print every slot that has changed"],
    ["ltg-judge --player0 ltg-play --player1 ./mine --save match.moves", "Referee two programs"],
  ],
  notes: "A move is three lines: 1, card, slot or 2, slot, card. The players take turns, 0 first.",
  options: declared,
  formats: {
    json: jsonFormat(({ match }: Judged) => match),
    text: textFormat(({ match }: Judged) => describeMatch(match)),
    state: {
      extensions: [".state"],
      render: ({ game }, { options }) => stateLines(game, options.termLength),
    },
  },
  prepare: playersOf,
  withoutInput: (options, run, players) => players && referee(players, options, run),
  async *each(input, { maxTurns }) {
    const replay = new Replay({ maxTurns, name: input.name });
    for await (const lines of input.lineBatches(MAX_LINE_CHARACTERS)) {
      const surplus = replay.feed(lines);
      if (!surplus) continue;
      yield replay.finish();
      throw replay.surplusError(surplus);
    }
    yield replay.finish();
  },
});
