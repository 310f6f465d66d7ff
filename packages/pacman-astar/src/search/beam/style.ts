import type { Random } from "@karakuri/runtime";

/**
 * What a beam's settings are drawn from; the first of each is the default. No one style suits every map: it
 * pays to keep far from chasers among dead ends, for example, and to brush past them among loops.
 */
const CHOICES = {
  estimator: ["tour", "tour", "tour", "tour", "tour", "tour", "postman", "greedy"],
  /** Whether a tour is made to end on a hard dot. */
  hasFinale: [false, false, false, true],
  /** How hard a new tour is optimised. Rougher ones differ more. */
  kicksPerDot: [3, 1, 1],
  dotCost: [4, 0, 2, 12],
  markerCount: [0, 0, 0, 2, 4],
  nichePenalty: [64, 12, 24, 24, 200],
  twinPenalty: [16, 8, 8, 32],
  repeatPenalty: [32, 2, 2, 8, 64],
  fear: [2, 0, 2, 6, 16],
  tailPenalty: [30, 0, 6, 12, 20, 50],
} as const;

/** The chance that a variation keeps each setting. */
const LOYALTY = 0.5;

export type Style = { [Setting in keyof typeof CHOICES]: (typeof CHOICES)[Setting][number] };

export const DEFAULT_STYLE = styleOf((_, choices) => choices[0]);

export function vary(style: Style, random: Random): Style {
  return styleOf((setting, choices) =>
    random.float() < LOYALTY ? style[setting] : choices[random.below(choices.length)],
  );
}

function styleOf(choose: (setting: keyof Style, choices: readonly unknown[]) => unknown): Style {
  const settings = Object.keys(CHOICES) as (keyof Style)[];
  return Object.fromEntries(settings.map((setting) => [setting, choose(setting, CHOICES[setting])])) as Style;
}
