import type { Random } from "@karakuri/runtime";
import type { Meter } from "../meter.ts";
import type { Plan } from "../plan/plan.ts";

/** A way to take a site apart, with settings and choices that a search can vary. */
export interface Strategy {
  /** A plan from the default settings at first, and later from a variation of those last adopted. */
  attempt(meter: Meter): Plan;
  /** Makes the last attempt the one to vary. */
  adopt(): void;
}

/** For each numeric setting, the values worth trying. The first is the default. */
export type Choices<Settings> = Record<keyof Settings, readonly number[]>;

export function defaultsOf<Settings>(choices: Choices<Settings>): Settings {
  const entries = Object.entries<readonly number[]>(choices);
  return Object.fromEntries(entries.map(([name, values]) => [name, values[0]])) as Settings;
}

/** Draws each setting anew with a chance that changes one or two on average. */
export function vary<Settings>(settings: Settings, choices: Choices<Settings>, random: Random): Settings {
  const entries = Object.entries<readonly number[]>(choices);
  const changes = entries
    .filter(() => random.below(entries.length + 1) < 2)
    .map(([name, values]) => [name, values[random.below(values.length)]]);
  return { ...settings, ...Object.fromEntries(changes) };
}
