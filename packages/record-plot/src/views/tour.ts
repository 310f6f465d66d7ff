import { InputError } from "@karakuri/core";
import { tourSchema } from "@karakuri/core/records/tour";
import * as v from "valibot";
import { MARGIN } from "../drawing/chart.ts";
import { type Chart, chartPlaces, type Place } from "../drawing/globe.ts";
import { LabelPlacer, MAX_LABEL_WIDTH } from "../drawing/labels.ts";
import { element, group, type Markup } from "../drawing/markup.ts";
import {
  areaAround,
  circle,
  clipped,
  dots,
  fit,
  inset,
  type Pixel,
  polyline,
  stroke,
} from "../drawing/shapes.ts";
import { label, showClock, showNumber } from "../drawing/text.ts";
import { along } from "../drawing/theme.ts";
import { lenient, type RecordOf } from "../lenient.ts";
import { type Assets, type Canvas, type Caption, defineView, type Zoom } from "../view.ts";

const stopSchema = lenient(tourSchema.entries.stops.item, ["leg"]);
const schema = lenient({ entries: { ...tourSchema.entries, stops: v.array(stopSchema) } }, ["closed"]);
type Stop = RecordOf<typeof stopSchema>;
type Tour = RecordOf<typeof schema>;

type Route = Omit<Tour, "stops"> & Chart & { names: string[]; layout: "earth" | "plane" | "ring" };

/** The route changes colour from start to end, in this many stretches. */
const STRETCHES = 64;
/** With more stops than this in sight, names that are only numbers are left out. */
const MAX_NUMBERED_STOPS = 60;
const MAX_NAMED_STOPS = 3000;
const MAX_COORDINATE = 1e300;
const NO_ZOOM: Zoom = { scale: 1, x: 0, y: 0 };

const flatChart = (points: Pixel[]): Chart => ({ points, land: [], sea: [], graticule: [] });

function placeOf({ lat = 0, lon = 0 }: Stop, index: number): Place {
  if (Math.abs(lat) <= 90 && Math.abs(lon) <= 360) return [lon - 360 * Math.round(lon / 360), lat];
  throw new InputError(
    `tour record: stops.${index} is at ${lat}, ${lon}; expected a latitude and a longitude`,
  );
}

function pointOf({ x = 0, y = 0 }: Stop, index: number): Pixel {
  if (Math.abs(x) <= MAX_COORDINATE && Math.abs(y) <= MAX_COORDINATE) return [x, -y];
  throw new InputError(`tour record: stops.${index} is at ${x}, ${y}; expected at most ${MAX_COORDINATE}`);
}

function prepare([{ stops, closed = true, ...tour }]: Tour[], assets: Assets): Route {
  if (stops.length === 0) throw new InputError("tour record: stops is empty; expected at least one");
  const route = { ...tour, closed, names: stops.map(({ name }) => name) };
  if (stops.every(({ lat, lon }) => lat !== undefined && lon !== undefined)) {
    const chart = chartPlaces(stops.map(placeOf), closed, () => JSON.parse(assets.text("land.json")));
    return { ...route, ...chart, layout: "earth" };
  }
  if (stops.every(({ x, y }) => x !== undefined && y !== undefined)) {
    return {
      ...route,
      ...flatChart(stops.map(pointOf)),
      layout: "plane",
    };
  }
  const turn = (2 * Math.PI) / stops.length;
  const ring = stops.map((_, i): Pixel => [Math.sin(i * turn), -Math.cos(i * turn)]);
  return { ...route, ...flatChart(ring), layout: "ring" };
}

function showLength(length: number, unit: Tour["unit"]): string {
  if (unit === "m")
    return length < 1000 ? `${showNumber(length, 1)} m` : `${showNumber(length / 1000, 1)} km`;
  return unit === "s" ? showClock(length) : showNumber(length);
}

function caption({ name = "Tour", names, length, unit, stopped, layout }: Route): Caption {
  return {
    title: name,
    facts: [
      ["stops", names.length],
      [unit === "s" ? "time" : "length", showLength(length, unit)],
      ["proved", stopped === "optimal" ? "optimal" : undefined],
      ["positions", layout === "ring" ? "none, so in a ring" : undefined],
    ],
  };
}

/** What lies far outside the canvas costs time, and makes the rasteriser lose part of the picture. */
const pathWithin = (line: Pixel[], canvas: Canvas): string => polyline(clipped(line, inset(canvas, -MARGIN)));

function drawEarth(
  { sea, land, graticule }: Chart,
  toPixel: (point: Pixel) => Pixel,
  canvas: Canvas,
): Markup {
  const { theme } = canvas;
  const pathOf = (lines: Pixel[][]): string =>
    lines.map((line) => pathWithin(line.map(toPixel), canvas)).join("");
  return group(
    sea.length > 0 && element("path", { d: pathOf(sea), fill: theme.sea }),
    graticule.length > 0 && stroke(pathOf(graticule), theme.rule, 0.7, { opacity: 0.7 }),
    land.length > 0 && stroke(pathOf(land), theme.coast, 0.7, { fill: theme.land }),
  );
}

function drawScaleBar(metresPerPixel: number, { height, theme }: Canvas): Markup {
  const most = 130 * metresPerPixel;
  const power = 10 ** Math.floor(Math.log10(most));
  const metres = power * ([5, 2].find((digit) => digit * power <= most) ?? 1);
  const y = height - MARGIN;
  return group(
    stroke(`M${MARGIN} ${y - 4}v4h${Math.round(metres / metresPerPixel)}v-4`, theme.muted, 1.2),
    label(showLength(metres, "m"), [MARGIN + 6, y - 11], { fill: theme.muted, size: 12 }),
  );
}

function drawRoute(lines: Pixel[][], width: number, canvas: Canvas): Markup {
  const total = lines.reduce((sum, line) => sum + line.length - 1, 0);
  const stride = Math.max(1, Math.ceil(total / STRETCHES));
  const stretches: Markup[] = [];
  let done = 0;
  for (const line of lines) {
    for (let i = 0; i < line.length - 1; i += stride) {
      stretches.push(
        stroke(
          pathWithin(line.slice(i, i + stride + 1), canvas),
          along(canvas.theme.route, (done + i) / total),
          width,
        ),
      );
    }
    done += line.length - 1;
  }
  return group(stretches);
}

function drawNames(
  stops: { at: Pixel; name: string }[],
  lines: Pixel[][],
  radius: number,
  canvas: Canvas,
): Markup {
  const named = stops.length <= MAX_NUMBERED_STOPS ? stops : stops.filter(({ name }) => !/^\d+$/.test(name));
  if (named.length === 0 || stops.length > MAX_NAMED_STOPS) return group();
  const placer = new LabelPlacer(canvas);
  for (const line of lines) placer.avoid(line);
  for (const { at } of stops) {
    placer.reserve({ x: at[0] - radius, y: at[1] - radius, width: 2 * radius, height: 2 * radius });
  }
  const { ink, paper } = canvas.theme;
  const style = { fill: ink, halo: paper, anchor: "middle", maxWidth: MAX_LABEL_WIDTH } as const;
  const placed = named.flatMap(({ name, at }) => placer.place(name, at, radius + 5) ?? []);
  return group(placed.map(({ text, at }) => label(text, at, style)));
}

function draw(route: Route, canvas: Canvas, zoom = NO_ZOOM): Markup {
  const { width, height, theme } = canvas;
  const legs = route.arcs ?? [route.closed ? [...route.points, route.points[0]] : route.points];
  const isWorld = route.layout === "earth" && route.metresPerUnit === undefined;
  const margin = Math.min(width, height) * (isWorld || route.names.length > MAX_NUMBERED_STOPS ? 0.04 : 0.1);
  const frame = fit(
    areaAround((isWorld ? route.sea : [route.points, ...legs]).flat()),
    inset(canvas, margin),
  );
  const toPixel = ([x, y]: Pixel): Pixel => [
    (x * frame.scale + frame.x) * zoom.scale + zoom.x,
    (y * frame.scale + frame.y) * zoom.scale + zoom.y,
  ];
  const lines = legs.map((line) => line.map(toPixel));
  const inSight = route.points
    .map((point, i) => ({ at: toPixel(point), name: route.names[i] }))
    .filter(({ at: [x, y] }) => x >= 0 && y >= 0 && x <= width && y <= height);
  const spacing = Math.sqrt((width * height) / Math.max(inSight.length, 1));
  const thickness = Math.min(Math.max(spacing / 5, 0.7), inSight.length > MAX_NUMBERED_STOPS ? 1.7 : 2.6);
  const radius = Math.min(spacing / 14, 4);
  const points = inSight.map(({ at }) => at);
  return group(
    drawEarth(route, toPixel, canvas),
    drawRoute(lines, thickness, canvas),
    radius > thickness && [dots(points, radius + 1.2, theme.paper), dots(points, radius - 0.6, theme.ink)],
    circle(toPixel(route.points[0]), 5.5, { fill: theme.paper, stroke: theme.ink, "stroke-width": 2.5 }),
    drawNames(inSight, lines, radius, canvas),
    route.metresPerUnit !== undefined && drawScaleBar(route.metresPerUnit / frame.scale / zoom.scale, canvas),
  );
}

export const tourView = defineView({
  schema,
  prepare,
  caption,
  draw,
  perform: (route, stage) => stage.map((canvas, zoom) => draw(route, canvas, zoom)),
});
