import type { Match } from "../../packages/core/src/records/match.ts";
import type { Bench, Benchmark } from "./support/benchmark.ts";
import { measure } from "./support/measure.ts";

const STRATEGIES = ["adaptive", "rush", "sniper", "idle"];
const IDLE_TARGET_TURNS = 110;

function commandOf(strategy: string): string {
  return `ltg-play --strategy ${strategy}`;
}

async function play(bench: Bench, first: string, second: string): Promise<Match> {
  const { stdout } = await measure(["ltg-judge", "--player0", first, "--player1", second]);
  const match: Match = JSON.parse(stdout);
  bench.check(match.ending !== "forfeit", `${first} against ${second}: ${match.reason}`);
  return match;
}

/** From one seat's point of view. */
function describe({ winner, turns }: Match, seat: number): string {
  if (winner === null) return "draw";
  return `${winner === seat ? "won" : "lost"} in ${turns.toLocaleString("en")}`;
}

async function roundRobin(bench: Bench): Promise<void> {
  const row = bench.table("player 0", ...STRATEGIES.map((strategy) => `against ${strategy}`));
  for (const first of STRATEGIES) {
    const cells: string[] = [];
    for (const second of STRATEGIES) {
      if (first === second) {
        cells.push("");
        continue;
      }
      const match = await play(bench, commandOf(first), commandOf(second));
      const hasTarget = first === "adaptive" && second === "idle";
      const target = hasTarget ? ` (${bench.target(match.turns <= IDLE_TARGET_TURNS)})` : "";
      cells.push(describe(match, 0) + target);
      if (first === "adaptive") bench.check(match.winner === 0, `adaptive does not beat ${second}`);
      if (second === "adaptive")
        bench.check(match.winner === 1, `adaptive does not beat ${first} as player 1`);
    }
    row(first, ...cells);
  }
}

async function meetPeers(bench: Bench): Promise<void> {
  const row = bench.table("peer", "adaptive as player 0", "adaptive as player 1");
  const ours = commandOf("adaptive");
  for (const peer of bench.peers)
    row(peer, describe(await play(bench, ours, peer), 0), describe(await play(bench, peer, ours), 1));
}

export default {
  usage:
    "Needs no data. Each --peer is a program that speaks the contest's protocol. Sections: round-robin, peers.",
  async run(bench: Bench): Promise<void> {
    if (bench.selects("round-robin")) await roundRobin(bench);
    if (bench.selects("peers") && bench.peers.length > 0) await meetPeers(bench);
  },
} satisfies Benchmark;
