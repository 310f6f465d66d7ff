import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { encodeMove, left, MAX_TURNS, type Move, right } from "../../packages/ltg/src/index.ts";
import { compile, compose, type Term } from "../../packages/ltg-play/src/index.ts";
import type { Bench, Benchmark } from "./support/benchmark.ts";
import { measure } from "./support/measure.ts";

/** "About a second". */
const TARGET_SECONDS = 1.5;

interface LongMatch {
  name: string;
  /** Both players make these moves once, and then repeat the others. */
  opening: Move[];
  repeated: Move[];
  /** What the final state must hold, worked out from the rules. */
  expected: string;
}

function movesOf(slot: number, term: Term): Move[] {
  return compile(slot, term).map(({ move }) => move);
}

function doubled(term: Term, times: number): Term {
  return times === 0 ? term : doubled(compose(term, term), times - 1);
}

function longMatches(): LongMatch[] {
  return [
    { name: "idle", opening: [], repeated: [left("I", 0)], expected: "player 0\nplayer 1\n" },
    {
      name: "a term 100,000 deep",
      opening: [],
      repeated: [left("K", 0)],
      expected: `0={10000,${"K(".repeat(1000)}`,
    },
    {
      name: "a loop to the limit every 6 moves",
      opening: [],
      repeated: movesOf(0, ["S", ["S", "inc", "get"], "I", 0]),
      expected: "0={65535,",
    },
    {
      // Applied to 0, it uses I 256 times, raises slot 0, and comes back whole.
      name: "772 applications in every move",
      opening: movesOf(0, ["S", compose("inc", doubled("I", 8)), "get"]),
      repeated: [right(0, "zero")],
      expected: "0={65535,S(S(K(inc))(",
    },
  ];
}

function recordingOf({ opening, repeated }: LongMatch): string {
  const moveAt = (turn: number): Move => opening[turn] ?? repeated[(turn - opening.length) % repeated.length];
  return Array.from({ length: MAX_TURNS }, (_, turn) => encodeMove(moveAt(turn)).repeat(2)).join("");
}

async function checkGames(bench: Bench): Promise<void> {
  const games = readdirSync(bench.data).filter((file) => file.endsWith(".moves"));
  let rightCount = 0;
  for (const game of games) {
    const { bytes } = await measure(["ltg-judge", join(bench.data, game), "--format", "state"]);
    const isRight = bytes.equals(readFileSync(join(bench.data, game.replace(/moves$/, "state"))));
    bench.check(isRight, `${game} does not end in its state`);
    if (isRight) rightCount++;
  }
  bench.check(games.length > 0, "found no .moves files");
  bench.table("games", "states right, byte for byte")(games.length, rightCount);
}

async function timeLongMatches(bench: Bench): Promise<void> {
  const row = bench.table("100,000 turns of", "wall s", "CPU s", "MB", "target");
  for (const match of longMatches()) {
    const run = await measure(["ltg-judge", "--format", "state"], { stdin: recordingOf(match) });
    const isRight =
      run.stdout.startsWith(`turns ${MAX_TURNS}\nalive 256 256\n`) && run.stdout.includes(match.expected);
    bench.check(isRight, `${match.name}: wrong state`);
    const { wallSeconds, cpuSeconds, peakMegabytes } = run;
    const target = bench.target(wallSeconds <= TARGET_SECONDS);
    row(match.name, wallSeconds.toFixed(2), cpuSeconds.toFixed(2), Math.round(peakMegabytes), target);
  }
}

export default {
  usage:
    "The data directory holds NAME.moves, each with its NAME.state. Sections: games, speed. There is no peer.",
  async run(bench: Bench): Promise<void> {
    if (bench.selects("games")) await checkGames(bench);
    if (bench.selects("speed")) await timeLongMatches(bench);
  },
} satisfies Benchmark;
