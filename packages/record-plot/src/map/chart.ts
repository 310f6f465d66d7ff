import { InputError } from "@karakuri/core";
import type { LonLat, Streets } from "@karakuri/core/records/streets";
import type { Assets } from "../assets.ts";
import type { Pixel } from "../drawing/shapes.ts";
import { type Earth, globeAround } from "./globe.ts";

/** A place that a route visits, as a record has it. */
export interface Waypoint {
  name: string;
  lat?: number;
  lon?: number;
  x?: number;
  y?: number;
  /** The leg that leads here, along the streets. */
  line?: LonLat[];
}

/** A route, flattened. */
export interface Track {
  points: Pixel[];
  /** The way that it goes, unless that is straight from point to point. */
  lines?: Pixel[][];
  /** From the street to each stop. */
  approaches?: Pixel[][];
}

/** Routes and what lies under them, in one plane with y down. */
export interface Chart {
  tracks: Track[];
  earth?: Earth;
  streets?: Partial<Record<keyof Streets, Pixel[][]>>;
  metresPerUnit?: number;
  credit?: string;
}

interface Source {
  type: string;
  streets?: Streets;
  credit?: string;
}

const MAX_COORDINATE = 1e300;

/** A map's makers, without the licence's address. */
export const makersOf = (credit: string | undefined): string | undefined => credit?.replace(/ \(.*/s, "");

function chartOnEarth(routes: Waypoint[][], { type, streets, credit }: Source, assets: Assets): Chart {
  const checked = ([lon, lat]: LonLat): LonLat => {
    if (Math.abs(lat) <= 90 && Math.abs(lon) <= 360) return [lon - 360 * Math.round(lon / 360), lat];
    throw new InputError(`${type} record: a position is ${lat}, ${lon}; expected a latitude and a longitude`);
  };
  const placeOf = ({ lat = 0, lon = 0 }: Waypoint): LonLat => checked([lon, lat]);
  const globe = globeAround(
    routes.flat().flatMap((stop) => [placeOf(stop), ...(stop.line ?? []).map(checked)]),
  );
  const tracks = routes.map((stops): Track => {
    const places = stops.map(placeOf);
    const points = places.map(globe.point);
    if (!stops.some(({ line }) => line)) return { points, lines: globe.lines([places]) };
    const legs = stops.slice(1).map(({ line }, i) => (line?.length ? line : [places[i], places[i + 1]]));
    const approaches = legs.flatMap((leg, i) => [
      [leg[0], places[i]],
      [leg[leg.length - 1], places[i + 1]],
    ]);
    return { points, lines: globe.lines(legs), approaches: globe.lines(approaches) };
  });
  const chart = { tracks, metresPerUnit: globe.metresPerUnit, credit: makersOf(credit) };
  if (!streets) return { ...chart, earth: globe.earth(() => JSON.parse(assets.text("land.json"))) };
  const classes = Object.entries(streets).map(([kind, lines = []]) => [
    kind,
    globe.lines(lines.map((line) => line.map(checked))),
  ]);
  return { ...chart, streets: Object.fromEntries(classes) };
}

/** Flattens routes. Gives undefined unless all their stops are on Earth, or all in a plane. */
export function chartRoutes(routes: Waypoint[][], source: Source, assets: Assets): Chart | undefined {
  const stops = routes.flat();
  if (stops.length === 0) return undefined;
  if (stops.every(({ lat, lon }) => lat !== undefined && lon !== undefined)) {
    return chartOnEarth(routes, source, assets);
  }
  if (!stops.every(({ x, y }) => x !== undefined && y !== undefined)) return undefined;
  const pointOf = ({ x = 0, y = 0 }: Waypoint): Pixel => {
    if (Math.abs(x) <= MAX_COORDINATE && Math.abs(y) <= MAX_COORDINATE) return [x, -y];
    throw new InputError(
      `${source.type} record: a position is ${x}, ${y}; expected at most ${MAX_COORDINATE}`,
    );
  };
  return { tracks: routes.map((route) => ({ points: route.map(pointOf) })) };
}
