import type { Random } from "@karakuri/runtime";
import type { Leg, Walker } from "./walker.ts";

// The ways to begin a trial. Each returns the squarings of the norm at which it leaves the walker.
// Their strengths are drawn from wide ranges, since no one strength suits every spectrum.

type Range = readonly [least: number, most: number];

const ROUGH_LEG = { samplesPerHarmonic: 4, maxSteps: 40, tolerance: 1e-4 };
const SETTLING_LEG = { ...ROUGH_LEG, samplesPerHarmonic: 8 };
/** Each move picks among this many norms in a row. */
const NORMS = 3;
const FIRST_KICK_NORM = 2;
const FIRST_ANNEAL_NORM = 3;
/** Keeps every anneal below the last rung of the ladder. */
const MAX_SHARPENING = 3;

const JOLT_RADIANS: Range = [0.25, 1];
const REDRAWN_SHARE: Range = [0.05, 0.4];

interface Schedule {
  energy: Range;
  steps: Range;
}

const FRESH_ANNEAL: Schedule = { energy: [0.1, 0.1], steps: [200, 2000] };
const FRESH_ANNEAL_SHARE = 1 / 8;
const REWORK_ANNEAL: Schedule = { energy: [0.01, 0.15], steps: [50, 500] };
/** The energies above suit a flat spectrum, for which the log of the best crest factor is about this. */
const FLAT_LOG_CREST = 0.3;

export function startAfresh(walker: Walker, random: Random, bestRms: number): number {
  const squarings = random.below(NORMS);
  walker.redraw(1);
  walker.descend({ ...ROUGH_LEG, squarings });
  return random.float() < FRESH_ANNEAL_SHARE ? anneal(walker, random, FRESH_ANNEAL, bestRms) : squarings;
}

/** Shakes the walker out of its minimum. */
export function rework(walker: Walker, random: Random, bestRms: number): number {
  if (random.below(2) === 0) return anneal(walker, random, REWORK_ANNEAL, bestRms);
  if (random.below(2) === 0) walker.jolt(draw(random, JOLT_RADIANS));
  else walker.redraw(draw(random, REDRAWN_SHARE));
  const squarings = FIRST_KICK_NORM + random.below(NORMS);
  walker.descend({ ...SETTLING_LEG, squarings });
  return squarings;
}

/** A wave that is nearly square has low ridges between its minima, which only sharper norms show. */
function anneal(walker: Walker, random: Random, { energy, steps }: Schedule, bestRms: number): number {
  const relief = Math.min(1, -Math.log(bestRms) / FLAT_LOG_CREST);
  const sharpening = Math.min(MAX_SHARPENING, Math.round(-Math.log2(relief) / 2));
  const squarings = FIRST_ANNEAL_NORM + random.below(NORMS) + sharpening;
  const leg: Leg = { ...SETTLING_LEG, squarings };
  walker.descend(leg);
  walker.anneal(leg, relief * draw(random, energy), draw(random, steps));
  return squarings;
}

/** Evenly on a log scale. */
function draw(random: Random, [least, most]: Range): number {
  return least * Math.exp(random.float() * Math.log(most / least));
}
