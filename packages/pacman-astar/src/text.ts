import type { Play } from "@karakuri/core/records/play";

/** How a game ended, in a few words. */
export function describeOutcome({
  outcome,
  fault,
  steps,
  eaten,
  dots,
  maxSteps,
}: Omit<Play, "type">): string {
  if (outcome === "invalid") return `invalid: ${fault}`;
  if (outcome === "cleared") return `cleared in ${steps} of ${maxSteps} steps`;
  return `${outcome === "caught" ? "caught" : "out of time"} at step ${steps} with ${eaten} of ${dots} dots`;
}

/** A line for the result and a line for the moves. */
export function describePlay(play: Play): string {
  const { name, score, bound, moves } = play;
  const proof = bound === undefined ? "" : bound === score ? " (optimal)" : ` (no route beats ${bound})`;
  return `${name === undefined ? "" : `${name}: `}score ${score}${proof}, ${describeOutcome(play)}\n${moves}`;
}
