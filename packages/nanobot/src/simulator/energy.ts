import type { SimulationRecord } from "@karakuri/core/records/simulation";

/** For each bot in a step, each voxel flown, an LMove's turn, and each voxel by what it was before. */
export const ENERGY = {
  bot: 20,
  move: 2,
  turn: 4,
  fission: 24,
  fill: 12,
  refill: 6,
  void: -12,
  revoid: 3,
} as const;

/** What a step costs for each voxel of the cube. */
const FIELD_ENERGY = { low: 3n, high: 30n };

type Totals = Pick<SimulationRecord, "resolution" | "steps" | "highSteps">;

/** Adds the cost of the field, which can pass 2^53, to that of the bots' work, which cannot. */
export function totalEnergy(
  { resolution, steps, highSteps }: Totals,
  workEnergy: number,
): Pick<SimulationRecord, "energy" | "exactEnergy"> {
  const field = FIELD_ENERGY.low * BigInt(steps - highSteps) + FIELD_ENERGY.high * BigInt(highSteps);
  const exact = field * BigInt(resolution ** 3) + BigInt(workEnergy);
  const energy = Number(exact);
  return Number.isSafeInteger(energy) ? { energy } : { energy, exactEnergy: exact.toString() };
}
