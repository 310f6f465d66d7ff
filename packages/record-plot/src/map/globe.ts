import type { LonLat } from "@karakuri/core/records/streets";
import {
  type GeoPermissibleObjects,
  type GeoProjection,
  geoAzimuthalEqualArea,
  geoCentroid,
  geoDistance,
  geoEqualEarth,
  geoGraticule,
  geoPath,
} from "d3-geo";
import { scaleLinear } from "d3-scale";
import { areaAround, type Pixel } from "../drawing/shapes.ts";

/** What a map of more than a town shows under its routes. */
export interface Earth {
  land: Pixel[][];
  graticule: Pixel[][];
  /** The edge of the map. It is left out, with the land, where the coast is too coarse to be true. */
  sea: Pixel[][];
}

/** The Earth around some places, flattened. The places span about `SPAN` units, and y points down. */
export interface Globe {
  point(place: LonLat): Pixel;
  /** Lines follow great circles, and are broken where they leave the map's edge. */
  lines(lines: LonLat[][]): Pixel[][];
  earth(readLand: () => GeoPermissibleObjects): Earth;
  /** At the centre. A map of the world has no one scale. */
  metresPerUnit?: number;
}

const SPAN = 1000;
const EARTH_RADIUS_METRES = 6_371_009;
/** Places within this many radians of their centre get a regional map. */
const REGIONAL_RADIUS = Math.PI / 3;
/** Below this, about 60 km, the coastline's error would put places in the sea. */
const COASTLINE_RADIUS = 0.01;
/** The least that a map shows around its centre: about 6 m. */
const LEAST_RADIUS = 1e-6;
const DEGREES = 180 / Math.PI;

/** The meridian in the middle of the widest gap between the places, where a map of the world is best cut. */
function emptiestMeridian(places: LonLat[]): number {
  const lons = places.map(([lon]) => lon).sort((a, b) => a - b);
  const gaps = lons.map((lon, i) => (lons[i + 1] ?? lons[0] + 360) - lon);
  const widest = gaps.reduce((best, gap, i) => (gap > gaps[best] ? i : best), 0);
  return lons[widest] + gaps[widest] / 2;
}

const tidy = (x: number, y: number): Pixel => [Math.round(x * 1e4) / 1e4, Math.round(y * 1e4) / 1e4];

function linesOf(shape: GeoPermissibleObjects, projection: GeoProjection): Pixel[][] {
  const lines: Pixel[][] = [];
  geoPath(projection, {
    moveTo: (x, y) => void lines.push([tidy(x, y)]),
    lineTo: (x, y) => void lines[lines.length - 1].push(tidy(x, y)),
    closePath: () => void lines[lines.length - 1].push(lines[lines.length - 1][0]),
    beginPath() {},
    arc() {},
  })(shape);
  return lines;
}

function graticuleAround([lon, lat]: LonLat, radius: number): GeoPermissibleObjects {
  const reach = 5 * radius * DEGREES;
  const [first, second] = scaleLinear([0, reach], []).ticks(8);
  const step = Math.min(second - first, 30);
  const across = Math.min(reach / Math.cos(lat / DEGREES), 180);
  const wide = Math.min(step * Math.ceil(across / reach / 2), 30);
  return geoGraticule()
    .extentMajor([
      [0, 0],
      [0, 0],
    ])
    .extentMinor([
      [lon - across, Math.max(lat - reach, -90)],
      [lon + across, Math.min(lat + reach, 90)],
    ])
    .stepMinor([wide, step])
    .precision(step / 8)();
}

/**
 * Projects places by equal areas: about their centre if they lie in one region, and otherwise on a map of the
 * world that is cut where they are fewest. Neither treats the antimeridian specially.
 */
export function globeAround(places: LonLat[]): Globe {
  const centre = geoCentroid({ type: "MultiPoint", coordinates: places });
  const radius = places.reduce((most, place) => Math.max(most, geoDistance(centre, place)), LEAST_RADIUS);
  const isRegional = radius < REGIONAL_RADIUS;
  const projection = isRegional
    ? geoAzimuthalEqualArea()
        .rotate([-centre[0], -centre[1]])
        .scale(SPAN / 2 / radius)
        .clipAngle(120)
    : geoEqualEarth()
        .rotate([180 - emptiestMeridian(places), 0])
        .scale(SPAN / 5);
  projection.translate([0, 0]).precision(0.1);
  const { x, y, width, height } = areaAround(places.map((place) => projection(place) as Pixel));
  projection.clipExtent([
    [x - 2 * SPAN, y - 2 * SPAN],
    [x + width + 2 * SPAN, y + height + 2 * SPAN],
  ]);
  const hasCoast = !(radius < COASTLINE_RADIUS);
  return {
    point: (place) => tidy(...(projection(place) as Pixel)),
    lines: (coordinates) => linesOf({ type: "MultiLineString", coordinates }, projection),
    earth: (readLand) => ({
      land: hasCoast ? linesOf(readLand(), projection) : [],
      sea: hasCoast ? linesOf({ type: "Sphere" }, projection) : [],
      graticule: linesOf(
        isRegional ? graticuleAround(centre, radius) : geoGraticule().step([30, 30])(),
        projection,
      ),
    }),
    metresPerUnit: isRegional ? EARTH_RADIUS_METRES / projection.scale() : undefined,
  };
}
