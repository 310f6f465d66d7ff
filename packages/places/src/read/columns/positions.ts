import { quote } from "@karakuri/core";
import { coordinateFault, degreesFault } from "../../limits.ts";
import type { Space } from "../../places.ts";
import { type ReadOptions, statedSpace } from "../options.ts";
import { coordinateColumns } from "./headings.ts";
import { degreesReaders } from "./hemispheres.ts";
import { headsPairs, isLine, parsePair } from "./pairs.ts";
import { type Source, sampleOf } from "./source.ts";

export interface PositionReader<Item> {
  space: Space;
  /** Those that it reads. */
  columns: number[];
  /** An item's coordinates, or undefined if it is a line and not a place. */
  read(item: Item): number[] | undefined;
}

/** Finds the columns that hold positions: one for each coordinate, or else one for both. */
export function positionReader<Item>(
  source: Source<Item>,
  options: ReadOptions,
): PositionReader<Item> | undefined {
  const stated = options.needsDegrees ? "earth" : statedSpace(options);
  const found = coordinateColumns(source.headings, stated);
  if (!found) return pairReader(source);
  const columns = found.axes.map((candidates) => onlyColumn(source, candidates));
  if (stated === "earth" && found.space !== "earth") return gisReader(source, columns);
  if (stated === "plane" && found.space === "earth") {
    const [first, second] = columns.map((column) => quote(source.headings[column]));
    throw source.fault(`has the columns ${first} and ${second}; points need x and y`);
  }
  return coordinateReader(source, found.space, columns);
}

/** Reads positions that have a column for each coordinate. */
export function coordinateReader<Item>(
  source: Source<Item>,
  space: Space,
  columns: number[],
): PositionReader<Item> {
  return space === "earth" ? earthReader(source, columns) : pointReader(source, space, columns);
}

function onlyColumn<Item>({ headings, fault }: Source<Item>, candidates: number[]): number {
  if (candidates.length === 1) return candidates[0];
  const [first, second] = candidates.map((column) => quote(headings[column]));
  throw fault(`has both ${first} and ${second}; expected one column for each coordinate`);
}

function checkDegrees<Item>(source: Source<Item>, item: Item, degrees: number[]): number[] {
  const fault = degreesFault(degrees[0], degrees[1]);
  if (fault) throw source.fault(fault, item);
  return degrees;
}

/** Whether each coordinate is whole, and has what could be its minutes in the next column. */
function seemsSplit<Item>(source: Source<Item>, columns: number[]): boolean {
  const holds = (column: number, pattern: RegExp): boolean => {
    const cells = column < source.headings.length ? sampleOf(source, column) : [];
    return cells.length > 0 && cells.every((cell) => pattern.test(cell));
  };
  return columns.every(
    (column) =>
      !columns.includes(column + 1) && holds(column, /^\D?\d+\D?$/) && holds(column + 1, /^[0-5]?\d(?:\D|$)/),
  );
}

function earthReader<Item>(source: Source<Item>, columns: number[]): PositionReader<Item> {
  if (seemsSplit(source, columns))
    throw source.fault("has degrees and minutes in separate columns; join them, as in 35° 40.8");
  const { readers, sides } = degreesReaders(source, columns);
  const [latitude, longitude] = readers;
  return {
    space: "earth",
    columns: [...columns, ...sides],
    read: (item) => checkDegrees(source, item, [latitude(item), longitude(item)]),
  };
}

/** GIS tools head longitude X and latitude Y, but also the metres of a projection. */
function gisReader<Item>(source: Source<Item>, [x, y]: number[]): PositionReader<Item> {
  const [lon, lat] = [x, y].map((column) => Number.parseFloat(sampleOf(source, column)[0] ?? "0"));
  if (degreesFault(lat || 0, lon || 0))
    throw source.fault("has x and y that are no longitude and latitude; save it in WGS 84, EPSG:4326");
  return earthReader(source, [y, x]);
}

function pointReader<Item>(source: Source<Item>, space: Space, columns: number[]): PositionReader<Item> {
  const fields = columns.map((column, axis) => source.field(column, "xyz"[axis]));
  const read = (item: Item): number[] =>
    fields.map((field, axis) => {
      const value = field.number(item);
      const fault = coordinateFault(value, axis);
      if (fault) throw source.fault(fault, item);
      return value;
    });
  return { space, columns, read };
}

function pairReader<Item>(source: Source<Item>): PositionReader<Item> | undefined {
  const column = source.headings.findIndex(
    (heading, i) => headsPairs(heading) && sampleOf(source, i).some((cell) => parsePair(cell)),
  );
  if (column < 0) return undefined;
  const field = source.field(column, "the position");
  const example = sampleOf(source, column).find((cell) => parsePair(cell));
  // GeoJSON's arrays have the longitude first, and Leaflet's the latitude.
  if (example?.startsWith("[") && !/lat|緯度/i.test(source.headings[column]))
    throw source.fault(
      `has ${quote(example)}, which may be in either order; head its column lonlat or latlon`,
    );
  const read = (item: Item): number[] | undefined => {
    const cell = field.text(item);
    if (isLine(cell)) return undefined;
    const degrees = parsePair(cell, source.headings[column]);
    if (!degrees) throw field.error(item, `one like ${example}`);
    return checkDegrees(source, item, degrees);
  };
  return { space: "earth", columns: [column], read };
}
