import { alignColumns, counted } from "@karakuri/core";
import type { Tour } from "@karakuri/core/records/tour";
import { oneLine } from "@karakuri/places";
import { itinerary, type LazyTour, type Visit } from "../itinerary.ts";

const SHOWN_DIGITS = 7;

const STOPPED = {
  optimal: "the shortest there is",
  converged: "the search converged",
  time: "the time ran out",
  interrupt: "interrupted",
};

export function describeCost(cost: number, unit: Tour["unit"]): string {
  if (unit === "m") return `${(cost / 1000).toFixed(3)} km`;
  if (unit === "cost")
    return String(cost >= 10 ** SHOWN_DIGITS ? Math.round(cost) : Number(cost.toPrecision(SHOWN_DIGITS)));
  const seconds = Math.round(cost);
  const twoDigits = (value: number): string => String(Math.floor(value) % 60).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
}

/** A heading, and the figure under it. */
export type Figure = [heading: string, of: (visit: Visit) => string];

const minutes = (seconds: number): string => (seconds / 60).toFixed(1);
const kilometres = (metres: number): string => (metres / 1000).toFixed(2);

/** For a tour that has both times and distances. */
export const TRAVEL_FIGURES: Figure[] = [
  ["leg (min)", ({ leg }) => minutes(leg)],
  ["leg (km)", ({ legMetres }) => kilometres(legMetres)],
  ["total (min)", ({ total }) => minutes(total)],
  ["total (km)", ({ totalMetres }) => kilometres(totalMetres)],
];

export function describeTour(tour: LazyTour): string {
  const costFigures: Figure[] = [
    ["leg", ({ leg }) => describeCost(leg, tour.unit)],
    ["total", ({ total }) => describeCost(total, tour.unit)],
  ];
  const figures: Figure[] = [
    ["#", ({ order }) => (order > tour.stops.length ? "" : String(order))],
    ...(tour.metres === undefined ? costFigures : TRAVEL_FIGURES),
  ];
  const rows = Array.from(itinerary(tour), (visit) => [
    ...figures.map(([, of]) => of(visit)),
    oneLine(visit.stop.name) + (visit.byFerry ? " (by ferry)" : ""),
  ]);
  rows.unshift([...figures.map(([heading]) => heading), "stop"]);
  const lines = alignColumns(rows, `${"r".repeat(figures.length)}l`);
  return [lines.join("\n"), summaryOf(tour), tour.credit].filter(Boolean).join("\n");
}

function summaryOf({ name, closed, stops, length, unit, metres, stopped, bound }: LazyTour): string {
  const size =
    metres === undefined ? describeCost(length, unit) : `${minutes(length)} min, ${kilometres(metres)} km`;
  const remarks = stopped === undefined ? [] : [STOPPED[stopped]];
  if (bound && stopped !== "optimal")
    remarks.push(`at most ${excessOf(length, bound)}% longer than the shortest`);
  return [
    name === undefined ? "" : `${oneLine(name)}: `,
    `${closed ? "round trip" : "path"} of ${counted(stops.length, "stop")}, ${size}`,
    remarks.length === 0 ? "" : ` (${remarks.join("; ")})`,
  ].join("");
}

/** In percent, and rounded up, since it is a promise. */
function excessOf(length: number, bound: number): number {
  return Math.ceil(10_000 * (length / bound - 1)) / 100;
}

/** One line of names, which for a round trip ends with the first again. */
export function listNames(tour: LazyTour): string {
  return `${Array.from(itinerary(tour), ({ stop }) => oneLine(stop.name)).join(" ")}\n`;
}
