/** Counts a planner's work, in units of about one array access. `spend` may throw to end the attempt. */
export interface Meter {
  spend(work: number): void;
}

export const UNMETERED: Meter = { spend: () => undefined };

/** Thrown by a planner that cannot finish. Another attempt, or another strategy, may do better. */
export class DeadEnd extends Error {}
