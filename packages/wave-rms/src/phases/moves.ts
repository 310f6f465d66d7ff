import type { Random } from "@karakuri/runtime";
import type { Candidate, Stage } from "./candidate.ts";

// The ways to begin a trial. Each returns the squarings of the norm at which it leaves the candidate.
// Their strengths are drawn from wide ranges, since no one strength suits every spectrum.

type Range = readonly [least: number, most: number];

const ROUGH_STAGE = { samplesPerHarmonic: 4, maxSteps: 40, tolerance: 1e-4 };
const SETTLING_STAGE = { ...ROUGH_STAGE, samplesPerHarmonic: 8 };
/** Each move picks among this many norms in a row. */
const NORMS = 3;
const FIRST_KICK_NORM = 2;
const FIRST_ANNEAL_NORM = 3;
/** Keeps every anneal below the last stage of the continuation. */
const MAX_SHARPENING = 3;

const NOISE_RADIANS: Range = [0.25, 1];
const REDRAWN_SHARE: Range = [0.05, 0.4];

interface Schedule {
  energy: Range;
  steps: Range;
}

const RESTART_ANNEAL: Schedule = { energy: [0.1, 0.1], steps: [200, 2000] };
const RESTART_ANNEAL_SHARE = 1 / 8;
const ELITE_ANNEAL: Schedule = { energy: [0.01, 0.15], steps: [50, 500] };
/** The energies above suit a flat spectrum, for which the log of the best crest factor is about this. */
const FLAT_LOG_CREST = 0.3;

export function randomRestart(candidate: Candidate, random: Random, bestRms: number): number {
  const squarings = random.below(NORMS);
  candidate.redraw(1);
  candidate.descend({ ...ROUGH_STAGE, squarings });
  return random.float() < RESTART_ANNEAL_SHARE
    ? anneal(candidate, random, RESTART_ANNEAL, bestRms)
    : squarings;
}

/** Basin hopping: moves the candidate out of its minimum. */
export function perturb(candidate: Candidate, random: Random, bestRms: number): number {
  if (random.below(2) === 0) return anneal(candidate, random, ELITE_ANNEAL, bestRms);
  if (random.below(2) === 0) candidate.addNoise(draw(random, NOISE_RADIANS));
  else candidate.redraw(draw(random, REDRAWN_SHARE));
  const squarings = FIRST_KICK_NORM + random.below(NORMS);
  candidate.descend({ ...SETTLING_STAGE, squarings });
  return squarings;
}

/** A wave that is nearly square has low ridges between its minima, which only sharper norms show. */
function anneal(candidate: Candidate, random: Random, { energy, steps }: Schedule, bestRms: number): number {
  const relief = Math.min(1, -Math.log(bestRms) / FLAT_LOG_CREST);
  const sharpening = Math.min(MAX_SHARPENING, Math.round(-Math.log2(relief) / 2));
  const squarings = FIRST_ANNEAL_NORM + random.below(NORMS) + sharpening;
  const stage: Stage = { ...SETTLING_STAGE, squarings };
  candidate.descend(stage);
  candidate.anneal(stage, relief * draw(random, energy), draw(random, steps));
  return squarings;
}

/** Evenly on a log scale. */
function draw(random: Random, [least, most]: Range): number {
  return least * Math.exp(random.float() * Math.log(most / least));
}
