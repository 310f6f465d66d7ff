import { SLOT_COUNT, type SlotsView, type Value } from "@karakuri/ltg";
import { movesBetween } from "../../terms/numbers.ts";
import { type RangeSum, rangeSums } from "../survey.ts";
import { SHOT_MOVES, type Stretch, stretchesOf, worthsOf, ZOMBIE_REACH } from "./zombie-effect.ts";

const FIRE_MOVES = 5;
/** Moves worth spending to kill an idle slot one move sooner. The cube of a slot's worth scales it. */
const URGENCY = 0.0001;
/** The next shot must be worth this share of the best, or a cheap but useless one might be fired for ever. */
const MIN_SHARE_OF_BEST = 0.5;
const SHOTS_AHEAD = 4;
const BEAM_WIDTH = 24;

/** A series of shots, as the search has it so far. */
interface Volley {
  /** The volley without its last shot, and the stretch that this shot hits. */
  before?: Volley;
  hit?: Stretch;
  /** What the scratch slot holds: the start of the last shot. */
  scratch: Value;
  /** The sum of the urgency of the slots still standing. */
  urgency: number;
  /** Moves so far, each dearer by the urgency that stood during it. */
  cost: number;
  /** The cost, with a guess at the rest. */
  estimate: number;
}

function shotsToClear(slotCount: number): number {
  return Math.ceil(slotCount / ZOMBIE_REACH);
}

/** What is left of the stretches after a volley. */
function standingAfter({ before, hit }: Volley, stretches: Stretch[]): Stretch[] {
  if (!before || !hit) return stretches;
  return standingAfter(before, stretches)
    .flatMap(({ from, to }) => [
      { from, to: Math.min(to, hit.from) },
      { from: Math.max(from, hit.to), to },
    ])
    .filter(({ from, to }) => from < to);
}

/** Every way to add a shot. */
function extend(before: Volley, standing: Stretch[], urgencyOf: RangeSum): Volley[] {
  const shotsBefore = standing.reduce((shots, { from, to }) => shots + shotsToClear(to - from), 0);
  const volleys: Volley[] = [];
  for (const { from, to } of standing) {
    const shotsElsewhere = shotsBefore - shotsToClear(to - from);
    for (let start = from; start < to; start++) {
      const hit = { from: start, to: Math.min(start + ZOMBIE_REACH, to) };
      const shotsLeft = shotsElsewhere + shotsToClear(start - from) + shotsToClear(to - hit.to);
      const cost = before.cost + (movesBetween(before.scratch, start) + FIRE_MOVES) * (1 + before.urgency);
      const urgency = before.urgency - urgencyOf(hit.from, hit.to);
      const estimate = cost + shotsLeft * SHOT_MOVES * (1 + urgency / 2);
      volleys.push({ before, hit, scratch: start, urgency, cost, estimate });
    }
  }
  return volleys;
}

function worthwhile(volleys: Volley[], worthOf: RangeSum): Volley[] {
  const worths = volleys.map(({ hit }) => (hit ? worthOf(hit.from, hit.to) : 0));
  const least = MIN_SHARE_OF_BEST * Math.max(...worths);
  return volleys.filter((_, i) => worths[i] >= least);
}

function mostPromising(volleys: Volley[]): Volley[] {
  return volleys.sort((a, b) => a.estimate - b.estimate).slice(0, BEAM_WIDTH);
}

function firstStart({ before, hit }: Volley): number | undefined {
  return before?.hit ? firstStart(before) : hit?.from;
}

/**
 * Where to start the next shot, if anything can be hit. A beam search looks a few shots ahead, to kill the slots
 * in use first and then all in fewest moves. Order matters, since each start is spelt over the one before.
 */
export function chooseStart(enemy: SlotsView, amount: number, scratch: Value): number | undefined {
  const worths = worthsOf(enemy, amount);
  const urgencyOf = rangeSums(worths.map((worth) => URGENCY * worth ** 3));
  const stretches = stretchesOf(enemy, amount);
  const noShots: Volley = { scratch, urgency: urgencyOf(0, SLOT_COUNT), cost: 0, estimate: 0 };
  let beam = mostPromising(worthwhile(extend(noShots, stretches, urgencyOf), rangeSums(worths)));
  if (beam.length === 0) return undefined;
  for (let shots = 1; shots < SHOTS_AHEAD && standingAfter(beam[0], stretches).length > 0; shots++)
    beam = mostPromising(
      beam.flatMap((volley) => extend(volley, standingAfter(volley, stretches), urgencyOf)),
    );
  return firstStart(beam[0]);
}
