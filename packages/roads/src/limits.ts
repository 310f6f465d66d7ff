import { totalmem } from "node:os";
import { InputError } from "@karakuri/core";

/** How many we take, and the bytes that each needs at the peak: a stretch, with its share of the hierarchy. */
const LIMITS = {
  nodes: { most: 100_000_000, bytes: 34 },
  "stretches of street": { most: 5_000_000, bytes: 1000 },
};

/** Refuses a map that is too large, for us or for this machine, before the work that would fill the memory. */
export function checkMapSize(count: number, things: keyof typeof LIMITS): void {
  const { most, bytes } = LIMITS[things];
  if (count <= most && count * bytes <= totalmem()) return;
  const limit = count > most ? `the limit of ${most.toLocaleString("en")}` : "fit in this machine's memory";
  throw new InputError(
    `has more ${things} around these places than ${limit}; check for a stray place, or take the places one area at a time`,
  );
}
