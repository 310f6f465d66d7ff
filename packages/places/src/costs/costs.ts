import type { LonLat, Streets } from "@karakuri/core/records/streets";
import { degreesOf, type Places } from "../places.ts";
import type { Weights } from "../weights.ts";

type Unit = "s" | "m" | "cost";

export type Leg = [from: number, to: number];

/** How some legs run along the streets, and the streets round them. */
export interface StreetLegs {
  legs: { line: LonLat[]; ferry?: boolean }[];
  streets: Streets;
}

/** What it takes to go between places. It has at least one measure. */
export interface Costs {
  seconds?: Weights;
  metres?: Weights;
  /** In no known unit, as in TSPLIB or a bare matrix. */
  cost?: Weights;
  /** What any file made from these costs must say of their source. */
  credit?: string;
  /** Only costs from a map have it. */
  followStreets?(legs: Leg[]): Promise<StreetLegs>;
}

/** The measures, from the one that a plan would best keep low. */
const MEASURES = { seconds: "s", metres: "m", cost: "cost" } as const;

export type Measure = keyof typeof MEASURES;

export function measuresOf(costs: Costs): { measure: Measure; unit: Unit; weights: Weights }[] {
  return (Object.keys(MEASURES) as Measure[]).flatMap((measure) => {
    const weights = costs[measure];
    return weights ? [{ measure, unit: MEASURES[measure], weights }] : [];
  });
}

export const EARTH_DISTANCES = ["geodesic", "hubeny"] as const;

export type EarthDistance = (typeof EARTH_DISTANCES)[number];

/** Metres between places on Earth, by a chosen formula. */
export function straightCosts(places: Places, metric: EarthDistance): Costs {
  return { metres: { metric, coordinates: degreesOf(places, "--distance") } };
}

/** Time where it is known, or else distance. */
export function leadingCosts(costs: Costs): { unit: Unit; weights: Weights } {
  return measuresOf(costs)[0];
}
