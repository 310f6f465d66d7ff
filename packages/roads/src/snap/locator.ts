import Flatbush from "flatbush";
import {
  lonScale,
  METRES_PER_DEGREE,
  metresAlong,
  metresBetween,
  type Position,
  UNITS_PER_DEGREE,
  widen,
} from "../geometry.ts";
import type { Graph } from "../graph/graph.ts";

const FIRST_RADIUS_METRES = 40;
/** Spots closer together than this are one, such as the ends of the streets at a junction. */
const SAME_SPOT_METRES = 0.02;

/** The point of a section that is nearest to a place. */
export interface Spot extends Position {
  section: number;
  /** The spot lies between this point of the section and the next. */
  point: number;
  /** From the place. */
  metres: number;
}

/** Finds the streets near a position. */
export class Locator {
  private readonly graph: Graph;
  private readonly index: Flatbush | undefined;

  constructor(graph: Graph) {
    this.graph = graph;
    this.index = graph.stopIndex && Flatbush.from(graph.stopIndex);
  }

  /** The nearest spot within `maxMetres` on a piece that is accepted, once for each section that has it. */
  nearest(position: Position, maxMetres: number, accepts: (piece: number) => boolean = () => true): Spot[] {
    const { stopSections, piece } = this.graph;
    const { lat, lon } = position;
    for (let radius = FIRST_RADIUS_METRES; this.index; radius *= 4) {
      const reach = Math.min(radius, maxMetres);
      const { west, south, east, north } = widen({ south: lat, west: lon, north: lat, east: lon }, reach + 1);
      const [minX, minY, maxX, maxY] = [west, south, east, north].map((side) => side * UNITS_PER_DEGREE);
      const [best, ...others] = this.index
        .search(minX, minY, maxX, maxY, (item) => accepts(piece[stopSections[item]]))
        .map((item) => this.project(position, stopSections[item]))
        .sort((a, b) => a.metres - b.metres || a.section - b.section);
      if (best?.metres <= reach) {
        const isSame = (spot: Spot): boolean =>
          metresBetween(spot.lat, spot.lon, best.lat, best.lon) < SAME_SPOT_METRES;
        return [best, ...others.filter(isSame)];
      }
      if (reach === maxMetres || reach > 180 * METRES_PER_DEGREE) break;
    }
    return [];
  }

  /** The distance to a street at any range, good enough for a message. Infinity if there is none. */
  roughMetres(position: Position, accepts: (piece: number) => boolean = () => true): number {
    const { stopSections, piece } = this.graph;
    const [x, y] = [position.lon * UNITS_PER_DEGREE, position.lat * UNITS_PER_DEGREE];
    const items =
      this.index?.neighbors(x, y, 64, Infinity, (item) => accepts(piece[stopSections[item]])) ?? [];
    return Math.min(...items.map((item) => this.project(position, stopSections[item]).metres));
  }

  /** How far along its section a spot lies, from 0 to 1. */
  fractionOf({ section, point, lat, lon }: Spot): number {
    const { points, startPoint } = this.graph;
    const [first, last] = [startPoint[2 * section], startPoint[2 * section + 1]];
    const past = metresBetween(
      points.lat[point] / UNITS_PER_DEGREE,
      points.lon[point] / UNITS_PER_DEGREE,
      lat,
      lon,
    );
    const whole = metresAlong(points, first, last);
    return whole > 0 ? Math.min(1, (metresAlong(points, first, point) + past) / whole) : 0;
  }

  private project(position: Position, section: number): Spot {
    const { points, startPoint } = this.graph;
    const scale = lonScale(position.lat);
    let [nearest, point, share] = [Infinity, 0, 0];
    for (let i = startPoint[2 * section]; i < startPoint[2 * section + 1]; i++) {
      const x = (points.lon[i] - position.lon * UNITS_PER_DEGREE) * scale;
      const y = points.lat[i] - position.lat * UNITS_PER_DEGREE;
      const dx = (points.lon[i + 1] - points.lon[i]) * scale;
      const dy = points.lat[i + 1] - points.lat[i];
      const t = Math.max(0, Math.min(1, -(x * dx + y * dy) / (dx * dx + dy * dy) || 0));
      const squared = (x + t * dx) ** 2 + (y + t * dy) ** 2;
      if (squared < nearest) [nearest, point, share] = [squared, i, t];
    }
    const between = (units: Int32Array): number =>
      Math.round(units[point] + share * (units[point + 1] - units[point])) / UNITS_PER_DEGREE;
    const [lat, lon] = [between(points.lat), between(points.lon)];
    return { section, point, lat, lon, metres: metresBetween(position.lat, position.lon, lat, lon) };
  }
}
