import type { Fleet, FleetStep, Unserved } from "@karakuri/core/records/fleet";
import { timeText } from "@karakuri/core/records/fleet-wording";
import { carriedFields, propertyOf } from "@karakuri/places";
import { type Cell, csvLine, headingKey } from "@karakuri/table";
import { KIND_HEADING, kindOf, VEHICLE_HEADING } from "../read/sheet/orders.ts";
import { numbered } from "./steps.ts";

const AXES = ["lat", "lon", "x", "y", "z"] as const;

/** A row for each step, then one for each unserved stop. It reads back as a sheet, and as a plan to evaluate. */
export function toCsv(fleet: Fleet): string {
  const { routes, unserved, loads } = fleet;
  const everything: (FleetStep | Unserved)[] = [...routes.flatMap((route) => route.steps), ...unserved];
  const axes = AXES.filter((axis) => everything.some((step) => step[axis] !== undefined));
  const isTimed = fleet.clock !== "none";
  const inUnits = (heading: string, unit: string): string => (isTimed ? `${heading} (${unit})` : heading);
  const minutes = (time: number): number => (isTimed ? Math.round(time / 6) / 10 : time);
  const time = (value: number): Cell => (isTimed ? timeText(value, fleet, true) : value);
  const figures = [
    "arrival",
    inUnits("wait", "min"),
    inUnits("stay", "min"),
    "departure",
    inUnits("leg", "min"),
    inUnits("distance", "km"),
    ...loads.map((load) => `on board: ${load}`),
  ];
  const own = ["vehicle", "step", "type", "id", "name", ...axes, ...figures, "unserved"];
  const carried = carriedFields(
    everything,
    own.map((heading) => heading.toLowerCase()),
  ).filter(([field]) => !isReplaced(field, everything));
  const cellsOf = (step: FleetStep | Unserved): Cell[] =>
    carried.map(([field]) => {
      const value = propertyOf(step, field);
      return typeof value === "object" && value !== null ? JSON.stringify(value) : (value as Cell);
    });

  const rows: Cell[][] = [[...own, ...carried.map(([, heading]) => heading)]];
  for (const route of routes) {
    let [located] = route.steps;
    for (const { step, number } of numbered(route)) {
      // Every row of a sheet needs a position, so a break has that of the step before.
      if (step.kind !== "break") located = step;
      const distance =
        isTimed && step.distance !== undefined ? Math.round(step.distance) / 1000 : step.distance;
      rows.push([
        ...[
          route.vehicle,
          number,
          step.kind,
          step.id,
          step.name,
          ...axes.map((axis) => coordinate(located[axis])),
        ],
        ...[
          time(step.arrival),
          minutes(step.wait),
          minutes(step.service),
          time(step.departure),
          minutes(step.leg),
          distance,
        ],
        ...[...step.load, "", ...cellsOf(step)],
      ]);
    }
  }
  for (const stop of unserved) {
    const place = [stop.kind, stop.id, stop.name, ...axes.map((axis) => coordinate(stop[axis]))];
    rows.push([
      "",
      "",
      ...place,
      ...figures.map(() => ""),
      `${stop.reason}: ${stop.detail}`,
      ...cellsOf(stop),
    ]);
  }
  return rows.map((row) => csvLine(row)).join("");
}

/** Three decimals could be taken for thousands. */
function coordinate(value: number | undefined): Cell {
  return /\.\d{3}$/.test(String(value)) ? `${value}0` : value;
}

/** The plan's own `vehicle` and `type` stand in for the sheet's. */
function isReplaced(field: string, steps: (FleetStep | Unserved)[]): boolean {
  const key = headingKey(field);
  return (
    VEHICLE_HEADING.test(key) ||
    (KIND_HEADING.test(key) && steps.some((step) => kindOf(String(propertyOf(step, field)))))
  );
}
