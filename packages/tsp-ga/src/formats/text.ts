import { counted } from "@karakuri/core";
import type { Stop, Tour } from "@karakuri/core/records/tour";

const SIGNIFICANT_DIGITS = 13;
const SHOWN_DIGITS = 7;

const STOPPED = {
  optimal: "the shortest there is",
  converged: "the search converged",
  time: "the time ran out",
  interrupt: "interrupted",
};

/** Drops the noise that adding fractions leaves, as in 0.7970000000000002. */
export function tidy(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(SIGNIFICANT_DIGITS));
}

/** A user's text on one line, with nothing that a terminal would obey. */
export function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}

export function describeCost(cost: number, unit: Tour["unit"]): string {
  if (unit === "m") return `${(cost / 1000).toFixed(3)} km`;
  if (unit === "cost")
    return String(cost >= 10 ** SHOWN_DIGITS ? Math.round(cost) : Number(cost.toPrecision(SHOWN_DIGITS)));
  const seconds = Math.round(cost);
  const twoDigits = (value: number): string => String(Math.floor(value) % 60).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
}

export interface Visit {
  /** From 1. */
  order: number;
  stop: Stop;
  leg: number;
  total: number;
}

/** The stops as they are travelled, with running totals. A round trip ends with its first stop again. */
export function itinerary({ stops, closed }: Tour): Visit[] {
  let total = 0;
  return (closed ? [...stops, stops[0]] : stops).map((stop, i) => {
    const leg = i === 0 ? 0 : stop.leg;
    total += leg;
    return { order: i + 1, stop, leg, total };
  });
}

export function describeTour(tour: Tour): string {
  const { unit, stops, stopped } = tour;
  const length = describeCost(tour.length, unit);
  const rows = itinerary(tour).map(({ order, stop, leg, total }) => [
    order > stops.length ? "" : String(order),
    describeCost(leg, unit),
    describeCost(total, unit),
    oneLine(stop.name),
  ]);
  rows.unshift(["#", "leg", "total", "stop"]);
  const widths = [0, 1, 2].map((column) => rows.reduce((most, row) => Math.max(most, row[column].length), 0));
  const lines = rows.map((row) => row.map((cell, column) => cell.padStart(widths[column] ?? 0)).join("  "));
  const summary = [
    tour.name === undefined ? "" : `${oneLine(tour.name)}: `,
    `${tour.closed ? "round trip" : "path"} of ${counted(stops.length, "stop")}, ${length}`,
    stopped === undefined ? "" : ` (${STOPPED[stopped]})`,
  ];
  return `${lines.join("\n")}\n${summary.join("")}`;
}

/** One line of names, which for a round trip ends with the first again. */
export function listNames(tour: Tour): string {
  return `${itinerary(tour)
    .map(({ stop }) => oneLine(stop.name))
    .join(" ")}\n`;
}
