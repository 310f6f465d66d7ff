import { InputError } from "@karakuri/core";
import { costText, distanceText } from "@karakuri/core/records/fleet-wording";
import { tourSchema } from "@karakuri/core/records/tour";
import * as v from "valibot";
import type { Assets } from "../assets.ts";
import type { Pixel } from "../drawing/shapes.ts";
import { lenient, type RecordOf } from "../lenient.ts";
import { type Chart, chartRoutes } from "../map/chart.ts";
import { drawMap } from "../map/draw.ts";
import type { Pin, RouteMap } from "../map/route-map.ts";
import { mapHeight } from "../map/viewport.ts";
import { type Caption, defineView } from "../view.ts";

const stopSchema = lenient(tourSchema.entries.stops.item, ["leg"]);
const schema = lenient({ entries: { ...tourSchema.entries, stops: v.array(stopSchema) } }, ["closed"]);
type Tour = RecordOf<typeof schema>;

interface Round extends Omit<Tour, "stops" | "streets"> {
  stops: Pick<Tour["stops"][number], "name" | "leg" | "metres" | "ferry">[];
  chart: Chart;
  isRing: boolean;
}

function ringOf(count: number, closed: boolean): Chart {
  const turn = (2 * Math.PI) / count;
  const pointAt = (_: unknown, i: number): Pixel => [Math.sin(i * turn), -Math.cos(i * turn)];
  return { tracks: [{ points: Array.from({ length: closed ? count + 1 : count }, pointAt) }] };
}

function prepare([record]: Tour[], assets: Assets): Round {
  const { stops, streets, closed = true, ...tour } = record;
  if (stops.length === 0) throw new InputError("tour record: stops is empty; expected at least one");
  const chart = chartRoutes([closed ? [...stops, stops[0]] : stops], record, assets);
  return {
    ...tour,
    closed,
    stops: stops.map(({ name, leg, metres, ferry }) => ({ name, leg, metres, ferry })),
    chart: chart ?? ringOf(stops.length, closed),
    isRing: !chart,
  };
}

const showCost = (cost: number, unit: Tour["unit"]): string => costText(cost, { clock: "day", unit });
const showMetres = (metres: number | undefined): string | undefined =>
  metres === undefined ? undefined : distanceText(metres, { clock: "day", unit: "m" });

function caption({ name = "Tour", stops, length, metres, bound, unit, stopped, isRing }: Round): Caption {
  return {
    title: name,
    facts: [
      ["stops", stops.length],
      [unit === "s" ? "time" : "length", showCost(length, unit)],
      ["distance", showMetres(metres)],
      stopped === "optimal" ? ["proved", "optimal"] : ["no tour is under", bound && showCost(bound, unit)],
      ["positions", isRing ? "none, so in a ring" : undefined],
    ],
  };
}

function mapOf({ chart, stops, unit, closed }: Round): RouteMap {
  const pins = stops.map(
    ({ name }, i): Pin => ({
      at: chart.tracks[0].points[i],
      name,
      kind: i === 0 ? "start" : "stop",
      number: i + 1,
    }),
  );
  const describe = (pin: number): string => {
    if (pin === 0) return closed ? "start and end" : "start";
    const { leg, metres, ferry } = stops[pin];
    const parts = [leg !== undefined && showCost(leg, unit), showMetres(metres), ferry && "by ferry"];
    return parts.filter(Boolean).join(" · ");
  };
  return { chart, pins, describe };
}

export const tourView = defineView({
  schema,
  prepare,
  caption,
  height: ({ chart }, width) => mapHeight(chart, width),
  draw: (round, canvas) => drawMap(mapOf(round), canvas),
  perform: (round, stage) => stage.map(mapOf(round)),
});
