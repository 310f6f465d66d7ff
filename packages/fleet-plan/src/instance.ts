import { InputError } from "@karakuri/core";
import type { Fleet } from "@karakuri/core/records/fleet";
import { type Costs, type Fields, matrixOfRows, type Places } from "@karakuri/places";
import type { Weights } from "@karakuri/places/weights";
import type { Rounding } from "./metric.ts";
import type { Problem, Route, Window } from "./problem.ts";

export const MOST_STOPS = 50_000;
export const MOST_VEHICLES = 50_000;
export const MOST_LOADS = 32;
export const MOST_BREAKS = 16;

export interface StopLabel {
  id: number;
  name: string;
  /** VROOM's, which its reply repeats. */
  description?: string;
  kind: "delivery" | "pickup";
  shipment?: string;
  /** As the user gave them, where they bound the end of the work and so are not the problem's. */
  finishWindows?: Window[];
  properties?: Fields;
}

export interface VehicleLabel {
  id: number;
  name: string;
  description?: string;
  /** Whether the name is ours, and so may give way to one in a plan that is evaluated. */
  isUnnamed?: boolean;
  breaks?: { id: number; name: string }[];
}

/** Something that a stop asks of its vehicle: a skill, or that it be the one named. */
export interface SkillLabel {
  name: string;
  isVehicle?: boolean;
}

/** A way to travel. Each becomes one of the problem's `travels`. */
export interface Mode {
  /** VROOM's name for it. A sheet has none. */
  profile?: string;
  costs: Costs;
  /** Whether the costs came with the input, and so need no map. */
  hasMatrix?: boolean;
  toll?: Weights;
  speedFactor: number;
  /** In km/h, for where there are no driving times. */
  speed?: number;
}

/** What a reader makes of an input: a problem, all but its travel, and the words that go with its numbers. */
export interface Instance {
  name?: string;
  format: "sheet" | "vroom" | "benchmark";
  places: Places;
  /** The id of place 0. */
  firstPlaceId: number;
  problem: Omit<Problem, "travels">;
  modes: Mode[];
  /** For a benchmark. */
  rounding?: Rounding;
  stops: StopLabel[];
  vehicles: VehicleLabel[];
  loads: string[];
  skills: SkillLabel[];
  unit: Fleet["unit"];
  clock: Fleet["clock"];
  /** Whether there are simply as many vehicles as could be needed. */
  isFleetUnlimited: boolean;
  firstRoutes: Route[];
}

type Rows = readonly ArrayLike<number | null>[];

/** The instance with the caller's travel: a row and a column for each of its `places`, and null for no way. */
export function withMatrices(instance: Instance, given: { seconds: Rows; metres?: Rows }): Instance {
  const [seconds, metres] = [given.seconds, given.metres].map((rows) => {
    if (!rows || rows.length === instance.places.count) return rows && matrixOfRows(rows);
    throw new InputError(
      `the matrix has ${rows.length} rows; expected ${instance.places.count}, one for each place`,
    );
  });
  return { ...instance, modes: instance.modes.map((mode) => ({ ...mode, costs: { seconds, metres } })) };
}

/** What VROOM calls a stop. Its ids are unique only within each of these. */
export function taskType({ kind, shipment }: { kind: string; shipment?: string }): string {
  return shipment === undefined ? "job" : kind;
}

/** Gives each distinct item a number, from 0. */
export class Numbering<Item> {
  readonly items: Item[] = [];
  private readonly numbers = new Map<string, number>();

  numberOf(item: Item, key: string = JSON.stringify(item)): number {
    const number = this.numbers.get(key) ?? this.items.push(item) - 1;
    this.numbers.set(key, number);
    return number;
  }
}
