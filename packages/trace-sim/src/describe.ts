import { counted } from "@karakuri/core";
import type { Outcome } from "@karakuri/nanobot";

/** The verdict in a line. The fault of an invalid trace goes to stderr in every format, so it is not here. */
export function describeOutcome(outcome: Outcome & { name?: string }): string {
  const { name, valid, energy, exactEnergy, steps, highSteps, commands, maxBots } = outcome;
  const figures = [
    `energy ${BigInt(exactEnergy ?? energy).toLocaleString("en")}`,
    `${counted(steps, "step")} (${highSteps.toLocaleString("en")} High)`,
    counted(commands, "command"),
    `at most ${counted(maxBots, "bot")}`,
  ];
  return `${name === undefined ? "" : `${name}: `}${valid ? "valid:" : "invalid after"} ${figures.join(", ")}`;
}
